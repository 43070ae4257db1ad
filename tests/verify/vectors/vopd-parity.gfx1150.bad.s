; vopd-parity on gfx1150, bad
; Point of the pair: v0 and v2 are in different banks, but both are even.
main:
  v_mov_b32_e32 v0, 1
  v_dual_add_f32 v10, v0, v5 :: v_dual_add_f32 v11, v2, v6  ; <-- violation
  v_dual_add_f32 v10, v4, v5 :: v_dual_add_f32 v11, v2, v6  ; <-- advisory
  s_endpgm
