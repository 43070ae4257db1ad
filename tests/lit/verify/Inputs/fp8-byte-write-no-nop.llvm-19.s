main:
	v_cvt_sr_fp8_f32 v4, v0, v5 op_sel:[0,0,1,0]
	v_cvt_sr_fp8_f32 v4, v1, v5 op_sel:[0,0,0,1]
	s_nop 0
	v_mov_b32_e32 v0, v4
