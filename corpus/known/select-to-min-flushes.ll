; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O1 %s -o -

; fcmp and select become v_min_f32, which flushes a denormal that the select only moves.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(float %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fcmp = fcmp olt float %v0, 0x3FA0165440000000
  %select = select i1 %fcmp, float %v0, float 0x3FA0165440000000
  ret float %select
}
