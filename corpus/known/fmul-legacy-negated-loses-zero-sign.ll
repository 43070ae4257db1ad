; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x100 memory=0x0
;   %s0 = 0
;   %s1 = 0.0

; The negation is folded into a source of v_mul_legacy_f32, which gives +0 for any product with a zero.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, float inreg %s1) {
entry:
  %fmul.legacy = call float @llvm.amdgcn.fmul.legacy(float %s1, float %s1)
  %fneg = fneg float %fmul.legacy
  ret float %fneg
}

declare float @llvm.amdgcn.fmul.legacy(float, float)
