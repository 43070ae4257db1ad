; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O1 %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0 = 0x60000018

; With constant operands.
; shows: miscompile

define amdgpu_vs void @main(ptr addrspace(1) %v0) {
entry:
  %fcmp = fcmp ult double -0.0, 0.0
  %select = select i1 %fcmp, double 0.0, double -0.0
  store double %select, ptr addrspace(1) %v0, align 8
  ret void
}
