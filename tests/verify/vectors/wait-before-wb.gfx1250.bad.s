; wait-before-wb on gfx1250, bad
; Point of the pair: The write-back may overtake a store, and miss its data.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
  global_store_b32 v0, v1, s[0:1]
  global_wb scope:SCOPE_DEV  ; <-- violation
  s_endpgm
