; mfma-read on gfx908, bad
; Point of the pair: Sixteen passes and two more wait states before a move reads the result.
main:
  v_mfma_f32_32x32x2f32 a[0:15], v0, v1, a[0:15]
  s_nop 15
  s_nop 0
  v_accvgpr_read_b32 v2, a15  ; <-- violation
  s_endpgm
