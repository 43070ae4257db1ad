; expert-valu-war on gfx1200, bad
; Point of the pair: The load may land before the VALU has read its source.
main:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mul_f32 v4, v1, v2
  ds_load_b32 v1, v0  ; <-- violation
  s_endpgm
