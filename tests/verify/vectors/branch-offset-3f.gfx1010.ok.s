; branch-offset-3f on gfx1010, ok
; Point of the pair: The branch skips 63 dwords, or 64.
main:
  s_cbranch_scc0 .Lend
  s_nop 0
  s_nop 0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
  v_add_f32_e32 v0, 0x12345678, v0
.Lend:
  s_endpgm
