; setreg-setreg on gfx803, ok
; Point of the pair: Two wait states between two writes of one hardware register.
main:
  s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), s0
  s_nop 1
  s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 4), 3
  s_endpgm
