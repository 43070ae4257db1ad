; Each marked line breaks its rule, and no other line breaks any.
transcendentals_forward_to_each_other:
  v_rcp_f32_e32 v1, v0
  v_sqrt_f32_e32 v2, v1
  s_endpgm
parts_of_registers:
  v_mad_u16 v1, v0, v0, v0 op_sel:[1,0,0,0]
  v_mov_b32_e32 v2, v1
  v_mad_u16 v1, v0, v0, v0 op_sel:[0,0,0,1]
  v_mov_b32_e32 v2, v1                        ; <-- violation dst-sel-forward
  v_cvt_pk_fp8_f32 v1, v0, v0 op_sel:[0,0,1]
  v_mov_b32_e32 v1, 0                         ; <-- advisory dst-sel-forward
  v_pk_add_f16 v1, v0, v0
  v_mov_b32_e32 v2, v1                        ; <-- advisory dst-sel-forward
  s_endpgm
masks:
  v_cmp_eq_u32_e32 vcc, v0, v1
  v_cndmask_b32_e32 v2, v0, v1, vcc           ; <-- advisory valu-sgpr-valu
  s_endpgm
wide_stores:
  global_store_dwordx4 v[4:5], v[0:3], off
  s_nop 0
  v_mov_b32_e32 v0, 0                         ; <-- violation store-data-overwrite
  buffer_store_dwordx4 v[0:3], off, s[0:3], s4
  v_mov_b32_e32 v0, 0                         ; <-- violation store-data-overwrite
  s_endpgm
alignment:
  v_add_f64 v[1:2], v[2:3], v[4:5]            ; <-- violation illegal-operand
  s_endpgm
