; dot-use on gfx90a, bad
; Point of the pair: Three wait states after a dot product, but for the next one's accumulator.
main:
  v_dot4_i32_i8 v0, v1, v2, v0
  v_dot4_i32_i8 v0, v3, v4, v0
  s_nop 1
  v_mov_b32_e32 v5, v0  ; <-- violation
  s_endpgm
