; perm-pk16 on gfx1250, bad
; Point of the pair: Neither a SALU nor a slow VALU may follow.
main:
  v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]  ; <-- violation
  s_mov_b32 s0, 0
  v_perm_pk16_b4_u4 v[0:1], v2, v3, v[4:5]  ; <-- violation
  v_mul_lo_u32 v6, v2, v3
  s_endpgm
