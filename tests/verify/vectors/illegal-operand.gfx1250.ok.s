; illegal-operand on gfx1250, ok
; Point of the pair: only the short encodings take a 64-bit literal.
main:
  v_add_nc_u64_e32 v[0:1], 0x123456789, v[2:3]
  s_endpgm
