; trans-forward on gfx942, ok
; Point of the pair: One wait state between a transcendental and an ordinary reader.
main:
  v_rcp_f32_e32 v1, v0
  s_nop 0
  v_add_f32_e32 v2, v1, v1
  s_endpgm
