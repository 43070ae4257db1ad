; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 4.0

; With `contract`, the reciprocal of frexp.mant, sin or another amdgcn intrinsic becomes v_rsq_f32 of that
; intrinsic's operand. Likely the combine of rcp and sqrt does not test which intrinsic it has found.
; pass: amdgpu-postlegalizer-combiner
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(float %v0) {
entry:
  %mant = call contract float @llvm.amdgcn.frexp.mant.f32(float %v0)
  %rcp = call contract float @llvm.amdgcn.rcp.f32(float %mant)
  ret float %rcp
}
