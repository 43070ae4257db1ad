; valu-setreg-mode on gfx1251, bad
; Point of the pair: LLVM guards only the write of bit 0.
main:
  v_mov_b32_e32 v0, 0
  v_nop
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 1), 0  ; <-- violation
  v_mov_b32_e32 v0, 0
  s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 4, 2), 0  ; <-- advisory
  s_endpgm
