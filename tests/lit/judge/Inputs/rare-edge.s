main:
v_mov_b32 v4, v0
v_mov_b32 v5, v1
global_load_dword v0, v[4:5], off
s_mul_i32 s1, s0, s0
s_mul_i32 s1, s1, s0
s_cmp_eq_u32 s1, 1162261467
s_cbranch_scc1 .Lend
v_mov_b32 v2, 1
global_store_dword v[4:5], v2, off
s_waitcnt vmcnt(0)
.Lend:
