main:
s_cmp_eq_u32 s0, 12345
s_cbranch_scc0 .Lgo
s_endpgm
.Lgo:
s_mul_i32 s1, s0, s0
s_mul_i32 s1, s1, s0
s_cmp_eq_u32 s1, 1162261467
s_cbranch_scc1 .Lrare
v_mov_b32 v2, 1
global_store_dword v[0:1], v2, off
v_mov_b32 v0, 1.0
s_waitcnt vmcnt(0)
s_branch .Lend
.Lrare:
global_load_dword v0, v[0:1], off
.Lend:
