; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x400000000 memory=0x0
;   %v0 = 0.0
;   %v1 = 0xfff8000000000000
;   %v2 = 0x60000110

; With fcmp ueq, on doubles.
; shows: miscompile

define amdgpu_ps void @main(double %v0, double %v1, ptr addrspace(1) %v2) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fcmp = fcmp ueq double %v1, 0x3FC635E21FE33894
  %select = select i1 %fcmp, double 0x3FC635E21FE33894, double %v0
  store double %select, ptr addrspace(1) %v2, align 8
  ret void
}
