; setreg-rfe on gfx900, bad
; Point of the pair: One wait state between a write of TRAPSTS and the return from a trap.
main:
  s_setreg_b32 hwreg(HW_REG_TRAPSTS), s0
  s_rfe_b64 s[2:3]  ; <-- violation
