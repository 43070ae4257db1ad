; ldsdir-valu on gfx1100, ok
; Point of the pair: One VALU lies between them, so the load may leave one outstanding.
main:
  s_mov_b32 m0, s0
  v_add_f32_e32 v2, v1, v1
  v_mov_b32_e32 v3, 0
  lds_param_load v1, attr0.x wait_vdst:1
  s_endpgm
