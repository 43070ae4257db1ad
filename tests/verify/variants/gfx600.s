; Where gfx6 differs. Each marked line breaks its rule, and no other line breaks any.
nop_keeps_three_bits:
  v_readfirstlane_b32 s4, v0
  s_nop 10
  v_readlane_b32 s5, v1, s4                   ; <-- violation valu-sgpr-lane-select
  s_endpgm
only_aco_pads:
  s_mov_b32 m0, s0
  s_sendmsg sendmsg(MSG_INTERRUPT)            ; <-- advisory m0-sendmsg
  v_readfirstlane_b32 s4, v0
  buffer_load_dword v1, off, s[0:3], s4       ; <-- advisory valu-sgpr-vmem
  s_endpgm
buffer_offset:
  s_mov_b32 s5, 16
  s_buffer_load_dword s4, s[0:3], s5          ; <-- advisory salu-sgpr-smem-buffer
  s_endpgm
setreg_distances:
  s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0
  s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0   ; <-- violation setreg-setreg
  s_nop 0
  s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0   ; <-- advisory setreg-setreg
  s_getreg_b32 s1, hwreg(HW_REG_TRAPSTS)
  s_endpgm
stores_lock_their_data_only:
  buffer_store_dword v1, v2, s[0:3], 0 offen
  v_mov_b32_e32 v2, v1
  s_mov_b64 exec, -1
  v_mov_b32_e32 v1, 0                         ; <-- violation wait-exp-war
  s_endpgm
writelane_literal:
  v_writelane_b32 v0, 0x1234, 3
  v_writelane_b32 v0, 0x1234, s0              ; <-- violation const-bus-writelane
  s_endpgm
load_after_the_compare:
  v_cmp_eq_u32_e32 vcc, v0, v1
  s_load_dword s4, s[0:1], 0x0
  s_waitcnt lgkmcnt(0)
  s_cbranch_vccnz .La                         ; <-- violation vccz-smem
.La:
  s_endpgm
