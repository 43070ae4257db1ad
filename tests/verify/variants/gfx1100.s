; Each marked line breaks its rule, and no other line breaks any.
two_more_transcendentals:
  v_rcp_f32_e32 v1, v0
  v_rcp_f32_e32 v2, v0
  v_rcp_f32_e32 v3, v0
  v_mov_b32_e32 v4, v1
  v_mov_b32_e32 v4, v2                        ; <-- violation trans-use
  s_waitcnt_depctr depctr_va_vdst(0)
  v_mov_b32_e32 v4, v3
  s_endpgm
masks_are_safe_in_wave32:
  v_cndmask_b32_e64 v0, v1, v2, s0
  s_mov_b32 s0, 0
  s_mov_b32 s2, s0
  s_endpgm
aco_accepts_v_nop:
  v_cmpx_eq_u32_e32 v0, v1
  v_nop
  v_permlane16_b32 v1, v1, s0, s1             ; <-- advisory vcmpx-permlane
  s_endpgm
transcendental_before_a_direct_load:
  s_mov_b32 m0, s0
  v_mov_b32_e32 v2, v1
  v_rcp_f32_e32 v3, v0
  lds_param_load v1, attr0.x wait_vdst:1      ; <-- violation ldsdir-valu
  s_endpgm
interpolation_waits_itself:
  s_mov_b32 m0, s0
  lds_param_load v4, attr0.x wait_vdst:15
  lds_param_load v5, attr0.y wait_vdst:15
  v_interp_p10_f32 v2, v4, v0, v4 wait_exp:1
  v_interp_p10_f32 v3, v5, v0, v5 wait_exp:7  ; <-- violation wait-lds-raw
  s_endpgm
halves:
  global_load_d16_hi_b16 v1, v[6:7], off
  v_add_f16_e32 v2.l, v1.l, v0.l              ; <-- violation wait-vm-raw
  global_load_d16_hi_b16 v1, v[6:7], off
  v_add_f16_e32 v2.l, v1.h, v0.l              ; <-- violation wait-vm-raw
  s_endpgm
returning_message:
  s_sendmsg_rtn_b32 s0, sendmsg(MSG_RTN_GET_DOORBELL)
  s_mov_b32 s1, s0                            ; <-- violation wait-smem-raw
  s_endpgm
dual:
  v_dual_mov_b32 v0, 0x1234 :: v_dual_mov_b32 v1, 0x1235 ; <-- violation literal-limit
  v_dual_mov_b32 v0, s0 :: v_dual_mov_b32 v2, s1 ; <-- violation vopd-registers
  v_dual_fmac_f32 v0, s0, v1 :: v_dual_fmamk_f32 v3, s0, 0x1234, v6 ; <-- violation vopd-registers
  s_endpgm
halves_may_not_read_one_vgpr:
  v_dual_add_f32 v0, v2, v5 :: v_dual_mul_f32 v1, v2, v4 ; <-- violation vopd-registers
  s_endpgm
a_narrow_store_reads_one_half:
  global_load_d16_b16 v4, v[0:1], off
  global_store_d16_hi_b16 v[2:3], v4, off     ; <-- advisory wait-vm-raw
  s_waitcnt vmcnt(0)
  global_load_d16_hi_b16 v4, v[0:1], off
  ds_store_b8 v2, v4                          ; <-- advisory wait-vm-raw
  s_waitcnt vmcnt(0)
  global_load_d16_b16 v4, v[0:1], off
  global_store_b16 v[2:3], v4, off            ; <-- violation wait-vm-raw
  s_waitcnt vmcnt(0)
  global_load_d16_hi_b16 v4, v[0:1], off
  ds_store_b16 v4, v2                         ; <-- violation wait-vm-raw
  s_endpgm
only_the_low_word_of_a_multiply_add_is_wanted:
  v_mad_u64_u32 v[2:3], null, v9, v11, v[1:2] ; <-- advisory mad-intra-fwd
  v_mad_u64_u32 v[3:4], null, v10, v8, v[2:3] ; <-- advisory mad-intra-fwd
  v_mov_b32_e32 v4, v3
  v_mad_u64_u32 v[2:3], null, v9, v11, v[1:2] ; <-- violation mad-intra-fwd
  v_mov_b32_e32 v4, v3
  v_mad_u64_u32 v[2:3], null, v2, v11, v[1:2] ; <-- violation mad-intra-fwd
  v_mad_u64_u32 v[2:3], null, v9, v11, v[1:2] ; <-- violation mad-intra-fwd
  global_store_b64 v0, v[2:3], s[0:1]
  s_endpgm
