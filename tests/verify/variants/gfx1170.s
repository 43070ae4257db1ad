; Each marked line breaks its rule, and no other line breaks any.
pairs:
  v_mov_b32_e32 v9, 0
  v_dual_mov_b32 v10, v9 :: v_dual_mov_b32 v11, v9
  v_dual_add_f32 v10, v9, v1 :: v_dual_add_f32 v11, v7, v2
  v_dual_add_f32 v10, v9, v1 :: v_dual_add_f32 v11, v9, v2 ; <-- violation vopd-registers
  s_endpgm
