; wait-flat on gfx942, ok
; Point of the pair: A global load returns after the part of a flat one that went to memory. A move does not.
main:
  flat_load_dword v5, v[2:3]
  s_waitcnt lgkmcnt(0)
  global_load_ubyte v5, v2, s[0:1]  ; <-- advisory wait-flat
  s_endpgm
