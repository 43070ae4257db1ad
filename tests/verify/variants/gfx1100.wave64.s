; Each marked line breaks its rule, and no other line breaks any.
another_sgpr_read_between:
  v_cndmask_b32_e64 v0, v1, v2, s[0:1]
  v_mov_b32_e32 v3, s8
  s_mov_b64 s[0:1], 0
  s_mov_b32 s2, s0                            ; <-- advisory mask-write
  s_endpgm
two_valus_between_the_writes_and_four_after:
  v_mov_b32_e32 v0, 0
  v_mov_b32_e32 v9, 0
  s_mov_b64 exec, -1
  v_mov_b32_e32 v9, 0
  v_mov_b32_e32 v1, 0
  v_mov_b32_e32 v9, 0
  v_mov_b32_e32 v9, 0
  v_mov_b32_e32 v9, 0
  v_mov_b32_e32 v9, 0
  v_add_f32_e32 v2, v0, v1                    ; <-- violation partial-forward
  v_add_f32_e32 v2, v0, v1
  s_endpgm
three_valus_between_the_writes:
  v_mov_b32_e32 v0, 0
  v_mov_b32_e32 v9, 0
  s_mov_b64 exec, -1
  v_mov_b32_e32 v9, 0
  v_mov_b32_e32 v9, 0
  v_mov_b32_e32 v1, 0
  v_add_f32_e32 v2, v0, v1
  s_endpgm
second_write_of_a_mask:
  v_cndmask_b32_e64 v0, v1, v2, s[0:1]
  s_mov_b64 s[0:1], 0
  s_waitcnt_depctr 0xfffe
  s_mov_b32 s0, 1
  s_mov_b32 s2, s0                            ; <-- advisory mask-write
  s_endpgm
wait_before_the_write:
  v_cndmask_b32_e32 v0, v1, v2, vcc
  s_waitcnt_depctr 0xfffe
  s_mov_b64 vcc, 0
  v_mov_b32_e32 v3, vcc_hi                    ; <-- violation mask-write
  s_endpgm
halves_of_one_operand:
  v_mov_b32_e32 v0, 0
  s_mov_b64 exec, -1
  v_mov_b32_e32 v1, 0
  v_lshlrev_b64 v[2:3], 2, v[0:1]             ; <-- advisory partial-forward
  s_endpgm
the_old_value_of_dpp:
  v_mov_b32_e32 v0, 0
  s_mov_b64 exec, -1
  v_mov_b32_e32 v1, 0
  v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf ; <-- advisory partial-forward
  s_endpgm
the_half_that_was_written:
  v_mov_b16_e32 v0.h, 0
  s_mov_b64 exec, -1
  v_mov_b16_e32 v1.l, 0
  v_add_f16_e32 v2.l, v0.h, v1.l              ; <-- violation partial-forward
  s_endpgm
the_other_half_of_the_first:
  v_mov_b16_e32 v0.h, 0
  s_mov_b64 exec, -1
  v_mov_b16_e32 v1.l, 0
  v_add_f16_e32 v2.l, v0.l, v1.l              ; <-- advisory partial-forward
  s_endpgm
the_other_half_of_the_second:
  v_mov_b16_e32 v0.h, 0
  s_mov_b64 exec, -1
  v_mov_b16_e32 v1.l, 0
  v_add_f16_e32 v2.l, v0.h, v1.h              ; <-- advisory partial-forward
  s_endpgm
a_salu_waits_for_a_valu_by_itself:
  v_cndmask_b32_e64 v0, v1, v2, s[0:1]
  v_cmp_eq_u32_e64 s[0:1], v1, v2
  s_mov_b32 s2, s0                            ; <-- advisory mask-write-valu
  s_endpgm
