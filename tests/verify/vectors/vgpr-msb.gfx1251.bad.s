; vgpr-msb on gfx1251, bad
; Point of the pair: a caller expects the mode to be 0.
main:
  s_wait_loadcnt_dscnt 0x0
  s_wait_kmcnt 0x0
  s_set_vgpr_msb 0x40
  v_mov_b32 v0, v1
  s_set_pc_i64 s[30:31]  ; <-- violation
