main:
	s_load_b64 s[0:1], s[4:5], 0x0
	v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 1
	global_wb scope:SCOPE_SYS
	s_wait_storecnt 0x0
	s_wait_kmcnt 0x0
	global_store_b32 v0, v1, s[0:1] scope:SCOPE_SYS
	s_endpgm
