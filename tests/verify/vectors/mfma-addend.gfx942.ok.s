; mfma-addend on gfx942, ok
; Point of the pair: A chain needs nothing, but an addend that is shifted needs the passes and one more.
main:
  v_mfma_f32_16x16x16_f16 v[0:3], v[8:9], v[10:11], v[0:3]
  v_mfma_f32_16x16x16_f16 v[0:3], v[8:9], v[10:11], v[0:3]
  s_nop 4
  v_mfma_f32_16x16x16_f16 v[12:15], v[8:9], v[10:11], v[2:5]
  s_endpgm
