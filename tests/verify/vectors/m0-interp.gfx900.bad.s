; m0-interp on gfx900, bad
; Point of the pair: One wait state between a SALU write of M0 and an interpolation.
main:
  s_mov_b32 m0, s0
  v_interp_p1_f32 v2, v0, attr0.x  ; <-- violation
  s_endpgm
