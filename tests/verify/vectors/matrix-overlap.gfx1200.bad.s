; matrix-overlap on gfx1200, bad
; Point of the pair: The result of a WMMA is apart from its factors.
main:
  v_wmma_f32_16x16x16_f16 v[0:7], v[4:7], v[12:15], 0  ; <-- violation
  s_endpgm
