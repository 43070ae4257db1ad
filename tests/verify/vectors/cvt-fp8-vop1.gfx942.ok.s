; cvt-fp8-vop1 on gfx942, ok
; Point of the pair: The SDWA encoding is sound.
main:
  v_cvt_f32_fp8_sdwa v0, v1 src0_sel:BYTE_0
  s_endpgm
