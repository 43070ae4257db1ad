; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x3de4100
;   %v0 = 0x60000000

; From an unsigned integer.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %uitofp = uitofp i32 %s0 to bfloat
  store bfloat %uitofp, ptr addrspace(1) %v0, align 2
  ret void
}
