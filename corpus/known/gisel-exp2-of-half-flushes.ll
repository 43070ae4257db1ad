; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x20 memory=0x0
;   %v0 = 0xd800

; exp2 of an extended half is a bare v_exp_f32, which flushes a denormal result. Likely the scaling is left out
; because the operand cannot be denormal.
; pass: legalizer
; releases: bad 22, 24; good none; unchecked 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs float @main(half %v0) {
entry:
  %fpext = fpext half %v0 to float
  %exp2 = call float @llvm.exp2.f32(float %fpext)
  ret float %exp2
}

declare float @llvm.exp2.f32(float)
