; wmma-factor on gfx1100, ok
; Point of the pair: A VALU must part a WMMA from one that multiplies by its result; s_nop does not.
main:
  v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]
  v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], v[0:7]
  s_nop 7
  v_nop
  v_wmma_f32_16x16x16_f16 v[24:31], v[0:7], v[16:23], v[24:31]
  s_endpgm
