; mfma-scalar-scale on gfx950, bad
; Point of the pair: Only a VGPR gives the byte that op_sel chooses.
main:
  v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], 0, s0, v21 op_sel_hi:[0,0,0]  ; <-- violation
  s_endpgm
