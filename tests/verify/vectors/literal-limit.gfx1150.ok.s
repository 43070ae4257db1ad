; literal-limit on gfx1150, ok
; Point of the pair: 16-bit operands read only the low half of their one literal.
main:
  v_fmaak_f16 v0.l, 0xbedd, v0.l, 0xffffbedd
  s_endpgm
