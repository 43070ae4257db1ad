; wmma-factor on gfx1200, ok
; Point of the pair: The index counts as a factor.
main:
  v_wmma_f32_16x16x16_f16 v[0:7], v[8:11], v[12:15], v[0:7]
  v_nop
  v_swmmac_f32_16x16x32_f16 v[24:31], v[8:11], v[16:23], v7
  s_endpgm
