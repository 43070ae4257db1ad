; Each marked line breaks its rule, and no other line breaks any.
each_pipe_finishes_in_order:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v1, 0
  v_mov_b32 v2, 0
  s_wait_alu depctr_va_vdst(1)
  ds_store_b32 v0, v1
  ds_store_b32 v0, v2                           ; <-- violation expert-valu-raw
  s_endpgm
other_pipes_overtake:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_rcp_f32 v1, v2
  v_mov_b32 v3, 0
  v_add_f64 v[4:5], v[4:5], v[4:5]
  s_wait_alu depctr_va_vdst(1)
  ds_store_b32 v0, v1                           ; <-- violation expert-valu-raw
  global_store_b32 v0, v3, s[0:1]               ; <-- violation expert-valu-raw
  s_endpgm
valus_wait_for_one_another:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v1, v2
  v_mov_b32 v2, v1
  s_endpgm
a_load_overwrites_a_result:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v1, 0
  ds_load_b32 v1, v0                            ; <-- violation expert-valu-war
  s_endpgm
sources_are_read_in_order_by_each_unit:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  global_store_b32 v0, v1, s[0:1]
  scratch_store_b32 v0, v2, off
  ds_store_b32 v0, v3
  s_wait_alu depctr_vm_vsrc(1)
  v_mov_b32 v1, 0
  v_mov_b32 v2, 0                               ; <-- violation expert-memory-war
  s_endpgm
what_has_finished_has_read_its_sources:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  global_load_b32 v1, v2, s[0:1]
  buffer_load_b32 v3, v4, s[0:3], null offen
  s_wait_loadcnt 0x1
  v_mov_b32 v2, 0
  v_mov_b32 v4, 0                               ; <-- violation expert-memory-war
  s_endpgm
a_later_store_does_not_make_a_load_older:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  global_load_b32 v0, v[2:3], off
  global_store_b32 v[4:5], v6, off
  s_wait_loadcnt 0x1
  v_mov_b32 v2, 0                               ; <-- violation expert-memory-war
  s_endpgm
round_a_loop:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
.Lloop:
  ds_store_b32 v0, v1                           ; <-- violation expert-valu-raw
  s_wait_alu depctr_vm_vsrc(0)
  v_mov_b32 v1, 0
  s_cbranch_scc1 .Lloop
  s_endpgm
only_while_the_mode_is_on:
  v_mov_b32 v1, 0
  ds_store_b32 v0, v1
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v2, 0
  s_setreg_imm32_b32 hwreg(26, 0, 2), 0
  ds_store_b32 v0, v2
  s_setreg_imm32_b32 hwreg(26, 2, 1), 1
  v_mov_b32 v1, 0
  ds_store_b32 v0, v1
  s_endpgm
a_kernel_may_call_its_own_code:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  s_swappc_b64 s[30:31], s[0:1]                 ; <-- advisory expert-call
  s_endpgm
the_caller_does_not_wait:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  s_wait_loadcnt_dscnt 0x0
  s_wait_expcnt 0x0
  s_wait_samplecnt 0x0
  s_wait_bvhcnt 0x0
  s_wait_kmcnt 0x0
  v_mov_b32 v0, 0
  s_setreg_imm32_b32 hwreg(26, 0, 2), 0
  s_setpc_b64 s[30:31]                          ; <-- violation expert-call
a_tail_call_leaves_dead_code:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  s_setreg_imm32_b32 hwreg(26, 0, 2), 0
  s_setpc_b64 s[0:1]
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
.type nor_does_the_epilog_wait,@function
nor_does_the_epilog_wait:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v0, 0
  s_setreg_imm32_b32 hwreg(26, 0, 2), 0       ; <-- violation expert-call
