; illegal-operand on gfx1100, bad
; Point of the pair: Before gfx11.5, src1 of DPP is a VGPR.
main:
  v_add_f32_e64_dpp v0, v0, 2.0 row_shr:1 row_mask:0xf bank_mask:0xf  ; <-- violation
  s_endpgm
