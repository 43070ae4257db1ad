; valu-exec-mfma on gfx90a, bad
; Point of the pair: Four wait states between a VALU write of EXEC and an MFMA.
main:
  v_cmpx_eq_u32_e32 vcc, v8, v9
  s_nop 2
  v_mfma_f32_16x16x16f16 v[0:3], v[4:5], v[6:7], 0  ; <-- violation
  s_endpgm
