; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; fadd(fpext(fmul a, b), c) becomes v_mad_mix_f32, with either selector, although no instruction has the
; contract flag, so the product is not rounded to half. Likely fusion counts as exact wherever v_mad_f32
; exists, which holds only for a product of the same type.
; pass: amdgpu-isel
; releases: bad 6-24; good 5
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(half %a, half %b, float %c) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %product = fmul half %a, %b
  %wide = fpext half %product to float
  %sum = fadd float %wide, %c
  ret float %sum
}
