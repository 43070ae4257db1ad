; wmma-factor on gfx1200, bad
; Point of the pair: The index counts as a factor.
main:
  v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], v[0:7]
  v_swmmac_f32_16x16x32_f16 v[24:31], v[8:11], v[16:23], v7  ; <-- violation
  s_endpgm
