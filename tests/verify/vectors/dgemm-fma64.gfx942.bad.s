; dgemm-fma64 on gfx942, bad
; Point of the pair: They share a pipeline, whatever their registers.
main:
  v_mfma_f64_4x4x4_4b_f64 v[0:1], v[2:3], v[4:5], 0
  s_nop 0
  v_fmac_f64_e32 v[6:7], v[8:9], v[10:11]  ; <-- violation
  s_endpgm
