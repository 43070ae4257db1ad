; getreg-idle on gfx1250, ok
; Point of the pair: Every field of the wait must be 0, but not for MODE.
main:
  s_getreg_b32 s0, hwreg(HW_REG_WAVE_MODE)
  s_wait_alu 0
  s_getreg_b32 s0, hwreg(HW_REG_WAVE_STATUS)
  s_endpgm
