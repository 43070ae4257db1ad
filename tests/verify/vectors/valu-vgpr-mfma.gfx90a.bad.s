; valu-vgpr-mfma on gfx90a, bad
; Point of the pair: LLVM counts an MFMA as one wait state, and rocBLAS as more.
main:
  v_or_b32_e32 v23, v23, v31
  v_mfma_f32_16x16x16f16 v[0:3], v[10:11], v[20:21], v[0:3]
  v_mfma_f32_16x16x16f16 v[4:7], v[10:11], v[22:23], v[4:7]  ; <-- advisory
  s_endpgm
