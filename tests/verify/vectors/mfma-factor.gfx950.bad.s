; mfma-factor on gfx950, bad
; Point of the pair: The index counts as a factor, and formats of 8 bits double the passes.
main:
  v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[8:15], v[16:19], 0 blgp:4
  s_nop 10
  v_smfmac_f32_16x16x32_f16 v[20:23], v[8:9], v[12:15], v3  ; <-- violation
  s_endpgm
