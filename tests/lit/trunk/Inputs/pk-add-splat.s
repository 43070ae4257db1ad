	.amdgcn_target "amdgpu9.50-amd-amdpal-unknown-gfx950"
main:
	v_pk_add_f32 v[2:3], s[0:1], 4.0
	s_nop 0
	v_readfirstlane_b32 s0, v2
	v_readfirstlane_b32 s1, v3
	v_pk_add_f32 v[2:3], s[2:3], 4.0
	s_nop 0
	v_readfirstlane_b32 s2, v2
	v_readfirstlane_b32 s3, v3
	v_mov_b64_e32 v[2:3], s[0:1]
	s_nop 0
	v_mov_b64_e32 v[4:5], s[2:3]
	global_store_dwordx4 v[0:1], v[2:5], off
	s_endpgm
