; mfma-overwrite on gfx942, bad
; Point of the pair: An MFMA of floats needs one wait state less than the others.
main:
  v_mfma_f32_16x16x4_f32 v[0:3], v4, v5, 0
  s_nop 8
  v_mov_b32_e32 v3, 0  ; <-- violation
  s_endpgm
