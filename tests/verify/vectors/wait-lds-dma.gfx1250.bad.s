; wait-lds-dma on gfx1250, bad
; Point of the pair: An asynchronous load has a counter of its own.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_load_async_to_lds_b32 v1, v[2:3], off
  s_wait_loadcnt 0x0
  ds_load_b32 v4, v1  ; <-- advisory
  s_endpgm
