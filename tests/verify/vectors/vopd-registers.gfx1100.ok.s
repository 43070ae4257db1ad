; vopd-registers on gfx1100, ok
; Point of the pair: v2 and v6 are in one bank.
main:
  v_dual_mov_b32 v0, v2 :: v_dual_mov_b32 v1, v7
  s_endpgm
