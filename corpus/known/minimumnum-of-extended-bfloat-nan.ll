; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-amd-amdhsa -mcpu=gfx950 -O0 %s -o -
; entry: @main
; input: exec=0x10000 memory=0x0
;   %v0 = 0x7f89

; fpext of a bfloat is a shift, which leaves a signalling NaN as it is. It is taken for quiet, so v_min_f32 gives a
; NaN and not the number.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define float @main(bfloat %v0) {
entry:
  %fpext = fpext bfloat %v0 to float
  %minimumnum = call float @llvm.minimumnum.f32(float 0.0, float %fpext)
  ret float %minimumnum
}

declare float @llvm.minimumnum.f32(float, float)
