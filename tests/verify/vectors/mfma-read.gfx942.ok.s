; mfma-read on gfx942, ok
; Point of the pair: Four passes and three more wait states before a VALU reads the result.
main:
  v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], 0
  s_nop 6
  v_add_f32_e32 v8, v0, v1
  s_endpgm
