; wmma-valu on gfx1250, bad
; Point of the pair: Four VALUs run beside a WMMA of eight passes.
main:
  v_wmma_f32_16x16x32_f16 v[0:7], v[8:15], v[16:23], v[0:7]
  v_nop
  v_nop
  v_nop
  v_mov_b32_e32 v24, v7  ; <-- violation
  s_endpgm
