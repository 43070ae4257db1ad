; vgpr-msb on gfx1250, ok
; Point of the pair: the move writes v0 on one path and v256 on the other.
main:
  s_cbranch_scc1 join
  s_set_vgpr_msb 0x10
join:
  v_mov_b32 v0, v1
  s_endpgm
