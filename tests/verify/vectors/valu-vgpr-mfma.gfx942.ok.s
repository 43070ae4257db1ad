; valu-vgpr-mfma on gfx942, ok
; Point of the pair: Two wait states between a VALU and an MFMA that reads its result.
main:
  v_accvgpr_write_b32 a2, 0
  s_nop 1
  v_mfma_f32_16x16x16_f16 a[0:3], v[4:5], v[6:7], a[0:3]
  s_endpgm
