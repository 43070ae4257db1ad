; perm-pk16 on gfx1250, ok
; Point of the pair: Neither a SALU nor a slow VALU may follow.
main:
  v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]
  v_nop
  s_mov_b32 s0, 0
  v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]
  v_add_nc_u32_e32 v6, v2, v3
  s_endpgm
