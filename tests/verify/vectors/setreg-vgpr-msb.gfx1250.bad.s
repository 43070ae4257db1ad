; setreg-vgpr-msb on gfx1250, bad
; Point of the pair: Any instruction between them will do.
main:
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 0
  s_set_vgpr_msb 0  ; <-- violation
  s_endpgm
