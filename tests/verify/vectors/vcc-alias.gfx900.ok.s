; vcc-alias on gfx900, ok
; Point of the pair: This kernel is given 16 SGPRs, so s14 is the low half of VCC.
main:
  v_cmp_eq_u32_e32 vcc, v0, v1
  s_nop 0
  v_mov_b32_e32 v2, s14
  s_endpgm
  .rodata
  .amdhsa_kernel main
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 8
  .end_amdhsa_kernel
