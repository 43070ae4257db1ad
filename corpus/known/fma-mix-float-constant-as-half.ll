; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x8000 memory=0x0
;   %s0 = 0x0

; The float with the bits 0x0000ffff is folded into a source of v_fma_mix_f32, whose operands count as halves, and is
; encoded as the inline constant -1. op_sel_hi makes that source a float, so it reads 0xffffffff.
; The float with the bits 0x00003c00 becomes 1.0 in the same way.
; pass: si-fold-operands
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(half inreg %s0) {
entry:
  %fpext = fpext half %s0 to float
  %fmuladd = call float @llvm.fmuladd.f32(float 0.0, float %fpext, float 0x379FFFE000000000)
  ret float %fmuladd
}

declare float @llvm.fmuladd.f32(float, float, float)
