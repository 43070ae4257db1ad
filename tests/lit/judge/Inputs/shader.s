main:
s_nop 9
v_mov_b32 v3, v2
global_store_dword v[0:1], v2, off
; extra
v_cmp_eq_u32 vcc_lo, 7, v2
s_and_saveexec_b32 s0, vcc_lo
s_cbranch_execz .Ljoin
s_mov_b32 m0, 5
s_sendmsg sendmsg(MSG_INTERRUPT)
.Ljoin:
s_or_b32 exec_lo, exec_lo, s0
exp mrt0 v2, off, off, off done
s_waitcnt expcnt(0)
v_add_nc_u32 v0, 1, v3
