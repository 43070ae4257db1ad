; vopd-registers on gfx1250, bad
; Point of the pair: VOPD3 lets both destinations be even, but has four banks for src2.
main:
  v_dual_fma_f32 v0, v1, v2, v3 :: v_dual_fma_f32 v2, v6, v3, v7  ; <-- violation
  s_endpgm
