; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -O0 %s -o -
; entry: @main
; input: exec=0x40 memory=0x0
;   %s0 = 0x60000000
;   %s1 = 0x3ab5fb4e

; From a signed integer.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %sitofp = sitofp i32 %s1 to bfloat
  store bfloat %sitofp, ptr addrspace(1) %s0, align 2
  ret void
}
