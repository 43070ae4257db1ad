; Each marked line breaks its rule, and no other line breaks any.
vector_accesses_are_translated_in_order:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v0, v[2:3], off
  global_store_b32 v[4:5], v1, off
  s_wait_xcnt 0x1
  v_mov_b32 v2, 0
  v_mov_b32 v1, 0                               ; <-- violation wait-xcnt
  s_endpgm
scalar_accesses_are_not:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  s_load_b32 s0, s[2:3], 0x0
  s_load_b32 s1, s[4:5], 0x0
  s_wait_xcnt 0x1
  s_mov_b32 s2, 0                               ; <-- violation wait-xcnt
  s_endpgm
exec_is_a_source:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v[4:5], v1, off
  s_mov_b32 exec_lo, -1                         ; <-- violation wait-xcnt
  s_endpgm
a_load_is_translated_before_it_overwrites:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v[2:3], v1, off
  global_store_b32 v[4:5], v1, off
  global_load_b32 v4, v[6:7], off
  v_mov_b32 v2, 0
  ds_load_b32 v6, v0                            ; <-- violation wait-xcnt
  s_endpgm
the_other_unit_waits:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v[2:3], v1, off
  s_load_b32 s0, s[2:3], 0x0
  v_mov_b32 v2, 0
  global_store_b32 v[2:3], v1, off
  s_mov_b32 s2, 0
  s_endpgm
what_has_finished_was_translated:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v0, v[2:3], off
  s_wait_loadcnt 0x0
  v_mov_b32 v2, 0
  s_load_b32 s0, s[2:3], 0x0
  s_wait_kmcnt 0x0
  s_mov_b32 s2, 0
  s_endpgm
branches_and_barriers_wait:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v[2:3], v1, off
  s_cbranch_scc1 .Lnext
.Lnext:
  v_mov_b32 v2, 0
  global_store_b32 v[2:3], v1, off
  s_barrier_signal -1
  v_mov_b32 v2, 0
  global_store_b32 v[2:3], v1, off
  s_sleep 1
  v_mov_b32 v2, 0                               ; <-- violation wait-xcnt
  s_endpgm
a_run_of_atomics_waits_once:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_atomic_add_u32 v0, v1, s[0:1]
  global_atomic_add_u32 v0, v1, s[2:3]
  s_endpgm
perhaps_compiled_without_xnack:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_store_b32 v[2:3], v1, off
  v_mov_b32 v2, 0                               ; <-- advisory wait-xcnt
  s_endpgm
callable_like_the_rest_of_its_file:
  s_wait_loadcnt_dscnt 0x0
  s_wait_kmcnt 0x0
  global_store_b32 v[2:3], v1, off
  v_mov_b32 v2, 0                               ; <-- violation wait-xcnt
  global_load_async_to_lds_b32 v1, v[2:3], off
  s_set_pc_i64 s[30:31]
near_scopes_need_no_waits:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_wb
  global_inv scope:SCOPE_SE
  global_store_b32 v[2:3], v1, off
  global_wb scope:SCOPE_SE
  s_endpgm
asynchronous_loads_are_not_on_loadcnt:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_load_b32 v0, v[2:3], off
  global_load_async_to_lds_b32 v1, v[2:3], off
  s_wait_loadcnt 0x1
  v_mov_b32 v4, v0                              ; <-- violation wait-vm-raw
  s_endpgm
tensors:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  tensor_load_to_lds s[0:3], s[4:11]
  ds_load_b32 v1, v0                            ; <-- advisory wait-lds-dma
  s_wait_tensorcnt 0x0
  ds_load_b32 v2, v0
  s_endpgm
barriers_that_write_scc:
  s_barrier_signal_isfirst -1
  s_barrier_wait -3
  s_cselect_b32 s0, 1, 0                        ; <-- violation wait-smem-raw
  s_wait_kmcnt 0x0
  s_barrier_leave
  s_barrier_wait -1
  s_cselect_b32 s0, 1, 0                        ; <-- violation wait-smem-raw
  s_endpgm
a_wide_matrix_operation_finishes_last:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v1, 0
  v_wmma_f32_16x16x32_f16 v[8:15], v[16:23], v[24:31], v[8:15]
  s_wait_alu depctr_va_vdst(1)
  ds_store_b32 v0, v1
  s_endpgm
a_wait_says_nothing_of_later_accesses_on_other_counters:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v[8:9], v7, off
  global_load_b32 v0, v[2:3], off
  global_store_b32 v[4:5], v6, off
  s_wait_loadcnt 0x0
  v_mov_b32 v7, v0
  v_mov_b32 v6, v0                              ; <-- violation wait-xcnt
  global_load_b32 v0, v[2:3], off
  s_wait_storecnt 0x0
  v_mov_b32 v2, 0                               ; <-- violation wait-xcnt
  s_endpgm
