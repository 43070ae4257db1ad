; expert-call on gfx1200, bad
; Point of the pair: The caller may have been compiled for the normal mode.
main:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  s_wait_idle
  s_setpc_b64 s[30:31]  ; <-- violation
