; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdhsa -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x40000 memory=0x0
;   %v0 = 0x41cf076c
;   %v1 = 0x7f952dcf

; Two maximumnum become a v_max3_f32 whose sources are not quieted. In IEEE mode a signalling NaN then wipes out the
; other number.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define float @main(float %v0, float %v1) {
entry:
  %maximumnum = call float @llvm.maximumnum.f32(float %v0, float 0.0)
  %maximumnum.1 = call float @llvm.maximumnum.f32(float %v1, float %maximumnum)
  ret float %maximumnum.1
}

declare float @llvm.maximumnum.f32(float, float)
