; interp-readlane on gfx600, ok
; Point of the pair: One wait state between an interpolation and a read of one of its lanes.
main:
  s_mov_b32 m0, s0
  s_nop 0
  v_interp_mov_f32 v2, p0, attr0.x
  s_nop 0
  v_readfirstlane_b32 s1, v2
  s_endpgm
