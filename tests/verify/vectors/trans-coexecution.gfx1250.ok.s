; trans-coexecution on gfx1250, ok
; Point of the pair: One VALU must come between, and s_nop is none.
main:
  v_rcp_f32_e32 v1, v0
  v_nop
  v_mov_b32_e32 v2, v1
  v_rcp_f32_e32 v1, v0
  v_nop
  v_mov_b32_e32 v0, 0
  s_endpgm
