; wait-flat on gfx1030, ok
; Point of the pair: A d16 load merges when it arrives, which is after the flat one. A shift reads at once.
main:
  flat_load_ushort v0, v[0:1]
  s_waitcnt lgkmcnt(0)
  global_load_short_d16_hi v0, v2, s[0:1]  ; <-- advisory wait-flat
  s_endpgm
