; Each marked line breaks its rule, and no other line breaks any.
long_path_hides_short_one:
  v_readfirstlane_b32 s4, v0
  s_cbranch_scc1 .Lshort
  s_nop 7
.Ljoin:
  s_nop 1
  buffer_load_dword v1, off, s[0:3], s4       ; <-- violation valu-sgpr-vmem
  s_endpgm
.Lshort:
  s_cbranch_execnz .Ljoin
  s_branch .Ljoin
around_a_loop:
  s_nop 7
.Ltop:
  v_mov_b32_dpp v2, v1 row_shl:1 row_mask:0xf bank_mask:0xf ; <-- violation valu-vgpr-dpp
  v_add_f32_e32 v3, v4, v4                    ; <-- violation wait-vm-raw
  global_load_dword v4, v[6:7], off
  v_mov_b32_e32 v1, 0
  s_cbranch_scc1 .Ltop
  s_endpgm
salu_replaces_the_value:
  v_readfirstlane_b32 s4, v0
  s_mov_b32 s4, 0
  v_readlane_b32 s5, v1, s4                   ; <-- advisory valu-sgpr-lane-select
  s_endpgm
only_llvm_pads:
  v_mov_b32_e32 v3, 0
  v_add_f32_dpp v2, v1, v3 row_shl:1 row_mask:0xf bank_mask:0xf ; <-- advisory valu-vgpr-dpp
  v_cmpx_eq_u32_e32 vcc, v0, v1
  global_store_dword v[6:7], v0, off          ; <-- advisory valu-sgpr-vmem
  s_nop 4
  s_mov_b32 m0, 0
  buffer_load_dword off, s[0:3], 0 lds        ; <-- advisory m0-lds-dma
  s_mov_b32 m0, 0
  v_interp_p1ll_f16 v4, v0, attr0.x           ; <-- advisory m0-interp
  s_endpgm
index_mode_writes_m0:
  s_set_gpr_idx_on s0, gpr_idx(SRC0)
  s_sendmsg sendmsg(MSG_INTERRUPT)            ; <-- violation m0-sendmsg
  s_endpgm
wide_stores:
  buffer_store_dwordx4 v[0:3], off, s[0:3], s4
  v_mov_b32_e32 v0, 0
  image_store v[0:3], v4, s[0:7] dmask:0xf unorm
  v_mov_b32_e32 v0, 0
  buffer_store_dwordx3 v[0:2], off, s[0:3], 0
  v_mov_b32_e32 v0, 0                         ; <-- violation store-data-overwrite
  s_endpgm
loads_of_one_kind_overwrite_in_order:
  global_load_short_d16 v1, v[6:7], off
  s_nop 0
  global_load_short_d16_hi v1, v[6:7], off
  s_nop 0
  global_load_dword v1, v[6:7], off
  image_sample v1, v0, s[0:7], s[8:11] dmask:0x1 ; <-- violation wait-vm-waw
  s_endpgm
lds_overwrites:
  ds_read_u16_d16 v1, v0
  ds_read_u16_d16_hi v1, v0                   ; <-- advisory wait-lds-waw
  s_endpgm
other_groups_add_no_age:
  ds_read_b32 v1, v0
  ds_read_b32 v2, v0
  s_load_dword s4, s[0:1], 0x0
  s_waitcnt lgkmcnt(1)
  v_mov_b32_e32 v3, v1
  v_mac_f32_e32 v2, v0, v0                    ; <-- violation wait-lds-raw
  s_endpgm
atomics:
  buffer_atomic_add v1, off, s[0:3], 0
  v_mov_b32_e32 v2, v1
  buffer_atomic_add v1, off, s[0:3], 0 glc
  v_mov_b32_e32 v2, v1                        ; <-- violation wait-vm-raw
  s_endpgm
export_groups:
  exp pos0 v0, v0, v0, v0 done
  exp param0 v1, v1, v1, v1
  exp param1 v2, v2, v2, v2
  s_waitcnt expcnt(1)
  v_mov_b32_e32 v1, 0
  v_mov_b32_e32 v0, 0                         ; <-- violation wait-exp-war
  s_endpgm
seven_later_exports:
  exp pos0 v0, v0, v0, v0 done
  exp param0 v1, v1, v1, v1
  exp param1 v1, v1, v1, v1
  exp param2 v1, v1, v1, v1
  exp param3 v1, v1, v1, v1
  exp param4 v1, v1, v1, v1
  exp param5 v1, v1, v1, v1
  exp param6 v1, v1, v1, v1
  v_mov_b32_e32 v0, 0
  s_endpgm
nothing_follows_an_abort:
  global_load_dword v1, v[6:7], off
  s_trap 2
  v_mov_b32_e32 v1, 0
  s_endpgm
runs_into_an_epilog:
  global_load_dword v0, v[6:7], off
  v_mov_b32_e32 v1, 0                         ; <-- violation wait-return
