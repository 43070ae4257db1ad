; matrix-overlap on gfx942, bad
; Point of the pair: A result of more than four registers is the addend, or apart from it.
main:
  v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[8:23]  ; <-- violation
  s_endpgm
