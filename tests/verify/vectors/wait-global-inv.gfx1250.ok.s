; wait-global-inv on gfx1250, ok
; Point of the pair: A load may overtake the invalidation, and see stale data.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_inv scope:SCOPE_DEV
  s_wait_loadcnt 0x0
  global_load_b32 v1, v0, s[0:1]
  s_endpgm
