main:
	buffer_store_dwordx4 v[0:3], v4, s[0:3], s4 offen
	s_nop 0
	v_pk_mul_f32 v[0:1], v[0:1], v[0:1]
	buffer_store_dwordx2 v[0:1], v4, s[0:3], 0 offen
	s_endpgm
