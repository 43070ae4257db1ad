; matrix-scale-pair on gfx950, ok
; Point of the pair: The scales are for the very next instruction.
main:
  v_mfma_ld_scale_b32 v20, v21 op_sel_hi:[0,0]
  v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], 0
  s_endpgm
