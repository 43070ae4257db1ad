; wait-global-inv on gfx1250, bad
; Point of the pair: A load may overtake the invalidation, and see stale data.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_inv scope:SCOPE_DEV
  global_load_b32 v1, v0, s[0:1]  ; <-- violation
  s_endpgm
