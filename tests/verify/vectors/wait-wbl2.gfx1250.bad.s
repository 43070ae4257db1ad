; wait-wbl2 on gfx1250, bad
; Point of the pair: The device may have several L2 caches, so its own scope needs the write-back too.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_wb scope:SCOPE_DEV
  global_store_b32 v0, v1, s[0:1] scope:SCOPE_DEV  ; <-- violation
  s_endpgm
