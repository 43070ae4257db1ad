; m0-lds-direct on gfx900, bad
; Point of the pair: One wait state between a SALU write of M0 and a direct LDS read.
main:
  s_mov_b32 m0, s0
  v_mov_b32_e32 v0, src_lds_direct  ; <-- violation
  s_endpgm
