; clause-member on gfx1100, bad
; Point of the pair: The clause counts one instruction too many.
main:
  s_clause 0x2
  global_store_b32 v[0:1], v2, off
  global_store_b32 v[0:1], v2, off offset:4
  s_mov_b32 s0, 0  ; <-- advisory
  s_endpgm
