; first-vmem on gfx1250, bad
; Point of the pair: A prefetch goes first, so that the clause does not.
main:
  s_clause 0x1
  global_store_b32 v[0:1], v2, off  ; <-- violation
  global_store_b32 v[0:1], v2, off offset:4
  s_endpgm
