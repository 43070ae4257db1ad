; valu-vccz-source on gfx900, bad
; Point of the pair: Five wait states before VCCZ is read as data.
main:
  v_cmp_eq_u32_e32 vcc, v0, v1
  s_nop 3
  v_mov_b32_e32 v2, src_vccz  ; <-- advisory
  s_endpgm
