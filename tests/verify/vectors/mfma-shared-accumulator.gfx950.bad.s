; mfma-shared-accumulator on gfx950, bad
; Point of the pair: An accumulator is forwarded only within one operation.
main:
  v_mfma_f32_16x16x32_f16 v[0:3], v[4:7], v[8:11], v[0:3]
  s_nop 4
  v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]  ; <-- violation
  s_endpgm
