; valu-writes-m0 on gfx900, bad
; Point of the pair: A lane reaches M0 only by way of an SGPR.
main:
  v_readlane_b32 m0, v0, 3  ; <-- violation
  s_endpgm
