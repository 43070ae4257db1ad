; first-vmem on gfx1250, ok
; Point of the pair: A prefetch goes first, so that the clause does not.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  s_clause 0x1
  global_store_b32 v[0:1], v2, off
  global_store_b32 v[0:1], v2, off offset:4
  s_endpgm
