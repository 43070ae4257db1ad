; matrix-overlap on gfx942, ok
; Point of the pair: A result of more than four registers is the addend, or apart from it.
main:
  v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[16:31]
  s_endpgm
