; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-- -mcpu=gfx90a -O3 %s -o -
; entry: @main
; input: exec=0x200000000000 memory=0x0
;   %v0 = 0x4ee0

; With arcp alone, a division by a root becomes a product with v_rsq_f32. That takes a denormal for 0, though the mode
; keeps denormals and the root has no flag, so 0 / sqrt(x) is a NaN.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(float %v0) {
entry:
  %sqrt = call float @llvm.sqrt.f32(float %v0)
  %fdiv = fdiv arcp float 0.0, %sqrt
  ret float %fdiv
}

declare float @llvm.sqrt.f32(float)
