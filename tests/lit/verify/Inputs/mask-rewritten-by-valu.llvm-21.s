main:
	v_cmp_lt_u32_e32 vcc, v2, v3
	v_cndmask_b32_e32 v1, v1, v0, vcc
	s_delay_alu instid0(VALU_DEP_1)
	v_cmp_lt_f32_e32 vcc, v1, v0
	v_cndmask_b32_e32 v0, 2.0, v1, vcc
