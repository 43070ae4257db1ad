; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = -0.0
;   %v1 = 0x60000008

; On gfx6 rint(x) is (x + c) - c, where c is 2^52 with the sign of x. That difference is +0 when x rounds to
; zero, but for a negative x the result should be -0.
; pass: amdgpu-isel
; releases: bad 10-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(double %v0, ptr addrspace(1) %v1) {
entry:
  %rint = call double @llvm.rint.f64(double %v0)
  store double %rint, ptr addrspace(1) %v1, align 8
  ret void
}

declare double @llvm.rint.f64(double)
