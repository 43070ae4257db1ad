; vskip-getreg on gfx900, ok
; Point of the pair: Two wait states between s_setvskip and a read of MODE.
main:
  s_setvskip s0, 0
  s_nop 1
  s_getreg_b32 s1, hwreg(HW_REG_MODE)
  s_endpgm
