; getreg-idle on gfx1250, bad
; Point of the pair: Every field of the wait must be 0, but not for MODE.
main:
  s_getreg_b32 s0, hwreg(HW_REG_WAVE_MODE)
  s_wait_alu depctr_va_vdst(0)
  s_getreg_b32 s0, hwreg(HW_REG_WAVE_STATUS)  ; <-- violation
  s_endpgm
