; matrix-operand on gfx908, ok
; Point of the pair: The addend cannot be a constant on this chip.
main:
  v_mfma_f32_16x16x16f16 a[0:3], v[0:1], v[2:3], a[0:3]
  s_endpgm
