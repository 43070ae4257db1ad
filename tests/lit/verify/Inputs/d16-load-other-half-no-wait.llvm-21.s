main:
	global_load_d16_b16 v0, v[0:1], off
	v_mul_f16_e32 v0.h, v4.l, v5.l
	s_waitcnt vmcnt(0)
	global_store_b32 v[2:3], v0, off
	s_endpgm
