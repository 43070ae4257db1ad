; cvt-fp8-vop1 on gfx942, bad
; Point of the pair: The SDWA encoding is sound.
main:
  v_cvt_f32_fp8_e32 v0, v1  ; <-- violation
  s_endpgm
