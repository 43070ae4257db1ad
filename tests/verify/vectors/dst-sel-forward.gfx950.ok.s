; dst-sel-forward on gfx950, ok
; Point of the pair: A write of one byte keeps the others, and FP4 forwards even from the lowest.
main:
  v_cvt_sr_fp8_f32 v4, v0, v1 op_sel:[0,0,1,0]
  s_nop 0
  v_cvt_sr_fp8_f32 v4, v2, v1
  v_cvt_scalef32_sr_pk_fp4_f16 v0, v1, v2, v3
  s_nop 0
  v_add_u32_e32 v5, v0, v0
  s_endpgm
