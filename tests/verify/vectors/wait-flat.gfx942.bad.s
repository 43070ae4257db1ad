; wait-flat on gfx942, bad
; Point of the pair: A global load returns after the part of a flat one that went to memory. A move does not.
main:
  flat_load_dword v5, v[2:3]
  s_waitcnt lgkmcnt(0)
  v_mov_b32 v5, 0  ; <-- violation
  s_endpgm
