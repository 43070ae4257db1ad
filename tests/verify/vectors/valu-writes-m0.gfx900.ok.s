; valu-writes-m0 on gfx900, ok
; Point of the pair: A lane reaches M0 only by way of an SGPR.
main:
  v_readlane_b32 s0, v0, 3
  s_mov_b32 m0, s0
  s_endpgm
