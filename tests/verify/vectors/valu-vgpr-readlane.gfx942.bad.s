; valu-vgpr-readlane on gfx942, bad
; Point of the pair: One wait state between a VALU write and a read of one lane.
main:
  v_mov_b32_e32 v1, v0
  v_readlane_b32 s0, v1, 3  ; <-- violation
  s_endpgm
