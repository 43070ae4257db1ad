; wait-xcnt-atomic on gfx1250, bad
; Point of the pair: A replay of the store would take the atomic with it.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_store_b32 v0, v1, s[0:1]
  global_atomic_add_u32 v0, v1, s[2:3]  ; <-- violation
  s_endpgm
