; vccz-partial on gfx900, bad
; Point of the pair: A write of half of VCC leaves VCCZ stale.
main:
  s_mov_b32 vcc_lo, s0
  s_cbranch_vccz .Lend  ; <-- advisory
  v_mov_b32_e32 v0, 0
.Lend:
  s_endpgm
