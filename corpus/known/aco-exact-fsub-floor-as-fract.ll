; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %v0 = 0x80800000

; x - floor(x) becomes v_fract_f32, though the subtraction is NoContraction. For a tiny negative x the
; difference rounds to 1, and v_fract_f32 stays below 1.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(float %v0) {
entry:
  %floor = call float @llvm.floor.f32(float %v0)
  %fsub = fsub float %v0, %floor
  ret float %fsub
}

declare float @llvm.floor.f32(float)
