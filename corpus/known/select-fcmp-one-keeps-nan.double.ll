; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x7ff8000000000000
;   %v0 = 0x7025a25600
;   %v1 = 0.0

; A double, and the unordered compare.
; shows: miscompile

define amdgpu_cs void @main(double inreg %s0, ptr addrspace(1) %v0, double %v1) {
entry:
  %fcmp = fcmp ueq double %s0, 0x3FBFC947E425C890
  %select = select i1 %fcmp, double 0x3FBFC947E425C890, double %v1
  store double %select, ptr addrspace(1) %v0, align 16
  ret void
}
