; illegal-operand on gfx1251, ok
; Point of the pair: both elements of a packed float come from the first SGPR.
main:
  v_pk_add_f32 v[0:1], s[0:1], v[2:3] op_sel_hi:[0,1]
  s_endpgm
