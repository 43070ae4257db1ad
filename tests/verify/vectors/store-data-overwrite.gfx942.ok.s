; store-data-overwrite on gfx942, ok
; Point of the pair: With an SGPR offset, one wait state is enough.
main:
  buffer_store_dwordx4 v[0:3], off, s[0:3], s4
  s_nop 0
  v_mov_b32_e32 v0, 0
  s_endpgm
