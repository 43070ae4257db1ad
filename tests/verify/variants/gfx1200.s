; Each marked line breaks its rule, and no other line breaks any.
loads_overwrite_in_any_order:
  global_load_b32 v5, v[0:1], off
  global_load_b32 v5, v[2:3], off             ; <-- violation wait-vm-waw
  global_load_d16_b16 v6, v[0:1], off
  global_load_d16_hi_b16 v6, v[2:3], off
  ds_load_u16_d16 v7, v0
  global_load_d16_hi_b16 v7, v[2:3], off      ; <-- advisory wait-lds-raw
  s_endpgm
signed_bytes_load_into_halves_too:
  global_load_d16_i8 v6, v[0:1], off
  global_load_d16_hi_i8 v6, v[2:3], off
  s_endpgm
the_other_arm_has_other_lanes:
  global_load_b32 v5, v[0:1], off
  s_and_not1_saveexec_b32 s0, s0
  global_load_b32 v5, v[2:3], off             ; <-- advisory wait-vm-waw
  s_endpgm
invalidate_counts_as_a_load:
  global_load_b32 v5, v[0:1], off
  global_inv scope:SCOPE_SYS
  s_wait_loadcnt 0x1
  v_mov_b32_e32 v0, v5
  s_endpgm
barrier_delivers_scc:
  s_barrier_signal_isfirst -1
  s_barrier_wait -1
  s_cselect_b32 s0, 1, 0
  s_barrier_signal_isfirst -1
  s_cselect_b32 s0, 1, 0                      ; <-- violation wait-smem-raw
  s_endpgm
memory_accesses_between:
  v_mov_b32_e32 v0, s4
  s_mov_b32 s4, 0
  buffer_store_b32 v1, off, s[0:3], null
  s_mov_b32 s8, s4
  s_mov_b32 s5, 0
  global_store_b32 v[2:3], v1, off
  s_mov_b32 s8, s5                            ; <-- advisory sgpr-read-salu-write
  s_endpgm
ten_salus_between:
  v_add_f32_e64 v0, s4, s6
  s_mov_b32 s4, 0
  s_mov_b32 s6, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, 0
  s_mov_b32 s8, s4                            ; <-- advisory sgpr-read-salu-write
  v_mov_b32_e32 v0, s6                        ; <-- violation sgpr-read-salu-write
  s_endpgm
a_salu_read_clears:
  v_mov_b32_e32 v0, s4
  v_readfirstlane_b32 s4, v1
  s_mov_b32 s8, s5
  v_mov_b32_e32 v0, s4
  s_endpgm
a_callee_may_have_read_anything:
  s_mov_b32 s8, 0
  s_mov_b32 s9, s8
  s_swappc_b64 s[30:31], s[4:5]
  s_mov_b32 s8, 0
  s_mov_b32 s9, s8                            ; <-- violation sgpr-read-salu-write
  s_endpgm
a_global_store_may_be_atomic:
  global_store_b32 v[2:3], v1, off
  global_store_b32 v[2:3], v1, off scope:SCOPE_SYS ; <-- advisory wait-system-store
  s_endpgm
write_backs:
  global_wb scope:SCOPE_SE
  global_store_b32 v[2:3], v1, off
  global_wb scope:SCOPE_SYS
  global_store_b32 v[2:3], v1, off            ; <-- violation wait-wbl2
  s_endpgm
both_halves_may_read_one_vgpr:
  v_dual_add_f32 v0, v2, v5 :: v_dual_mul_f32 v1, v2, v5
  v_dual_add_f32 v0, v2, v5 :: v_dual_mul_f32 v1, v6, v4 ; <-- violation vopd-registers
  s_endpgm
