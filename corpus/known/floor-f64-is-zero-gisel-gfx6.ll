; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %x = 2.5
;   %out = 0x600000000000

; floor(x) is x - fract(x), with x in the place of its fraction for a NaN. The test for that is v_cmp_o_f64,
; which is true for everything but a NaN, so the result is x - x.
; pass: legalizer
; releases: bad 18-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(double %x, ptr addrspace(1) %out) {
  %floor = call double @llvm.floor.f64(double %x)
  store double %floor, ptr addrspace(1) %out
  ret void
}

declare double @llvm.floor.f64(double)
