; Each marked line breaks its rule, and no other line breaks any.
literals:
  v_add_f32_e32 v0, 0x1234, v1
  v_add_f32_e64 v0, 0x1234, v1                ; <-- violation literal-limit
  v_mul_lo_u32 v0, 0x1234, v1                 ; <-- violation literal-limit
  v_madak_f32 v0, 0x41200000, v1, 0x41200000
  v_madak_f32 v0, 0x1234, v1, 0x1235          ; <-- violation literal-limit
  v_madmk_f32 v0, s0, 0x3f800000, v1          ; <-- violation const-bus
  v_writelane_b32 v0, 0x1234, 0               ; <-- violation literal-limit
  v_readlane_b32 s9, v0, 0x1234               ; <-- violation literal-limit
  s_add_u32 s0, 0x1234, 0x1234
  s_add_u32 s0, 0x1234, 0x1235                ; <-- violation literal-limit
  s_endpgm
bus:
  v_fma_f32 v0, -s0, |s0|, 0.15915494
  v_lshlrev_b64 v[0:1], s0, s[0:1]            ; <-- violation const-bus
  v_cndmask_b32_e32 v0, s0, v1, vcc           ; <-- violation const-bus
  v_cndmask_b32_e32 v0, vcc_lo, v1, vcc       ; <-- advisory const-bus
  v_div_fmas_f64 v[0:1], vcc, v[2:3], v[4:5]
  v_div_fmas_f32 v0, s0, v1, v2               ; <-- violation const-bus
  v_add_u32_e64 v0, s[2:3], s0, v1
  v_writelane_b32 v0, m0, s1                  ; <-- advisory const-bus-writelane
  s_endpgm
operands:
  v_add_f32_e32 v0, v1, s0                    ; <-- violation illegal-operand
  v_mov_b32_sdwa v0, s0 dst_sel:WORD_1        ; <-- violation illegal-operand
  s_mov_b32 s0, v0                            ; <-- violation illegal-operand
  s_mov_b64 exec, 0x10000000f                 ; <-- violation illegal-operand
  s_mov_b64 s[0:1], 0xffffffffffff0000
  s_mov_b64 s[0:1], 0x3ff0000000000000
  v_fract_f64_e32 v[0:1], 0x4059000000000000
  s_mov_b64 s[1:2], 0                         ; <-- violation illegal-operand
  v_readlane_b32 s0, v0, v1                   ; <-- violation illegal-operand
  s_endpgm
m0_readers:
  ds_swizzle_b32 v1, v0 offset:0x8000
  s_sendmsg sendmsg(MSG_INTERRUPT)            ; <-- advisory m0-uninit
  s_cbranch_scc1 .La
  s_mov_b32 m0, -1
.La:
  v_movrels_b32_e32 v2, v3                    ; <-- violation m0-uninit
  s_endpgm
call_clobbers_m0_and_finishes_loads:
  s_mov_b32 m0, -1
  ds_read_b32 v0, v1
  s_swappc_b64 s[30:31], s[4:5]
  ds_write_b32 v1, v0                         ; <-- violation m0-uninit
  s_endpgm
flat_counters:
  flat_load_dword v1, v[6:7]
  s_waitcnt vmcnt(0)
  v_mov_b32_e32 v2, v1                        ; <-- advisory wait-flat
  s_endpgm
buffer_load_over_a_flat_one:
  flat_load_dword v1, v[6:7]
  buffer_load_dword v1, off, s[0:3], 0        ; <-- advisory wait-flat
  s_endpgm
gds_holds_its_sources:
  s_mov_b32 m0, -1
  s_nop 0
  ds_write_b32 v0, v1 gds
  s_mov_b64 exec, -1                          ; <-- violation wait-exp-exec
  v_mov_b32_e32 v1, 0                         ; <-- violation wait-exp-war
  s_endpgm
loads_before_gs_done:
  s_mov_b32 m0, s4
  buffer_load_dword v1, off, s[0:3], 0
  s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)   ; <-- advisory wait-gs-done
  s_endpgm
calls_one_that_keeps_m0:
  s_mov_b32 m0, -1
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, sets_the_bound@rel32@lo+4
  s_addc_u32 s5, s5, sets_the_bound@rel32@hi+12
  s_swappc_b64 s[30:31], s[4:5]
  ds_write_b32 v1, v0                         ; <-- advisory m0-uninit
  s_endpgm
calls_one_that_changes_m0:
  s_mov_b32 m0, -1
  s_getpc_b64 s[4:5]
  s_add_u32 s4, s4, sets_an_index@rel32@lo+4
  s_addc_u32 s5, s5, sets_an_index@rel32@hi+12
  s_swappc_b64 s[30:31], s[4:5]
  ds_write_b32 v1, v0                         ; <-- violation m0-uninit
  s_endpgm
sets_the_bound:
  s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
  s_mov_b32 m0, -1
  s_setpc_b64 s[30:31]
sets_an_index:
  s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
  s_mov_b32 m0, 0
  s_setpc_b64 s[30:31]
