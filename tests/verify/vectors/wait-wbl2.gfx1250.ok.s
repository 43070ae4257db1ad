; wait-wbl2 on gfx1250, ok
; Point of the pair: The device may have several L2 caches, so its own scope needs the write-back too.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_wb scope:SCOPE_DEV
  s_wait_storecnt 0x0
  global_store_b32 v0, v1, s[0:1] scope:SCOPE_DEV
  s_endpgm
