; setreg-vskip on gfx900, ok
; Point of the pair: Two wait states after a write that covers bit 28 of MODE.
main:
  s_setreg_b32 hwreg(HW_REG_MODE, 24, 8), s0
  s_nop 1
  v_mov_b32_e32 v0, 0
  s_endpgm
