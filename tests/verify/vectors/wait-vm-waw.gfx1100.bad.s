; wait-vm-waw on gfx1100, bad
; Point of the pair: A d16 load may write the whole register, so a VALU waits to write the other half.
main:
  global_load_d16_b16 v1, v0, s[0:1]
  v_mov_b16 v1.h, 0  ; <-- violation
  s_endpgm
