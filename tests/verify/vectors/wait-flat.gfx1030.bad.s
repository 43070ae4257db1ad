; wait-flat on gfx1030, bad
; Point of the pair: A d16 load merges when it arrives, which is after the flat one. A shift reads at once.
main:
  flat_load_ushort v0, v[0:1]
  s_waitcnt lgkmcnt(0)
  v_lshl_or_b32 v0, v2, 16, v0  ; <-- violation
  s_endpgm
