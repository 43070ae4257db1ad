; valu-vcc-div-fmas on gfx803, bad
; Point of the pair: v_div_fmas reads VCC without naming it, and needs four wait states.
main:
  v_div_scale_f32 v0, vcc, v1, v2, v1
  s_nop 2
  v_div_fmas_f32 v3, v0, v1, v2  ; <-- violation
  s_endpgm
