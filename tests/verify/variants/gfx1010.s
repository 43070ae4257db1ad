; Each marked line breaks its rule, and no other line breaks any.
bus:
  v_fma_f32 v0, s0, s1, s0
  v_fma_f32 v0, s0, null, 0x1234
  v_fma_f32 v0, 10.0, 0x41200000, s0
  v_fma_f32 v0, s0, s1, 0x1234                ; <-- violation const-bus
  v_writelane_b32 v0, s0, s1
  v_div_fmas_f64 v[0:1], vcc, v[2:3], s[0:1]
  v_div_fmas_f32 v0, vcc_lo, v2, s0           ; <-- advisory const-bus
  s_endpgm
a_counter_wait_is_no_salu:
  s_load_dword s5, s[0:1], s4
  s_waitcnt_vscnt null, 0x0
  v_readfirstlane_b32 s4, v0                  ; <-- violation smem-to-vector-write
  s_load_dword s6, s[0:1], s4
  s_waitcnt_lgkmcnt null, 0x0
  v_readfirstlane_b32 s4, v0
  s_endpgm
own_counter:
  buffer_load_dword v1, off, s[0:3], s4
  s_waitcnt vmcnt(0)
  s_mov_b32 s4, 0                             ; <-- advisory vmem-to-scalar-write
  s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
  s_mov_b32 s0, 0
  ds_write_b32 v0, v1
  s_mov_b32 exec_lo, s0                       ; <-- violation vmem-to-scalar-write
  s_endpgm
hidden_exec_read:
  s_cbranch_execz .La
  v_cmpx_eq_u32_e32 v0, v1                    ; <-- advisory vcmpx-exec-war
.La:
  s_mov_b32 s0, exec_lo
  v_cmp_eq_u32_e32 vcc_lo, v0, v1
  v_cmpx_eq_u32_e32 v0, v1
  s_endpgm
flat_across_a_branch:
  flat_store_dword v[0:1], v2
  s_cbranch_scc1 .Lb
  ds_write_b32 v0, v1                         ; <-- advisory lds-branch-vmem
  global_store_dword v[0:1], v2, off
.Lb:
  s_endpgm
only_the_null_form_is_trusted:
  global_load_dword v1, v[6:7], off
  s_waitcnt_vmcnt s0, 0x0
  v_mov_b32_e32 v2, v1                        ; <-- violation wait-vm-raw
  s_endpgm
stores_before_gs_done:
  s_mov_b32 m0, s4
  buffer_store_dword v1, off, s[0:3], 0
  s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)   ; <-- advisory wait-gs-done
  s_endpgm

load_into_lds_after_branch:
  s_mov_b32 m0, 0
  ds_write_b32 v0, v2
  s_cbranch_scc1 .Lloaded
  buffer_load_dword off, s[0:3], s4 lds  ; <-- advisory lds-branch-vmem
.Lloaded:
  s_endpgm
