; trans-coexecution on gfx1250, bad
; Point of the pair: One VALU must come between, and s_nop is none.
main:
  v_rcp_f32_e32 v1, v0
  s_nop 0
  v_mov_b32_e32 v2, v1  ; <-- violation
  v_rcp_f32_e32 v1, v0
  v_mov_b32_e32 v0, 0  ; <-- violation
  s_endpgm
