; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -O0 %s -o -
; entry: @main
; input: exec=0x400000000 memory=0x0
;   %v0 = 0x60000000
;   %v1 = 0xbfdffffe00000000

; From a double.
; releases: bad 22-24; good none
; shows: miscompile

define void @main(ptr addrspace(1) %v0, double %v1) {
entry:
  %fptrunc = fptrunc double %v1 to bfloat
  store bfloat %fptrunc, ptr addrspace(1) %v0, align 2
  ret void
}
