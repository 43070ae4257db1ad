; wait-xcnt on gfx1250, bad
; Point of the pair: The address is needed again if the load is replayed.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1
  global_load_b32 v1, v[2:3], off
  v_mov_b32 v2, 0  ; <-- violation
  s_endpgm
