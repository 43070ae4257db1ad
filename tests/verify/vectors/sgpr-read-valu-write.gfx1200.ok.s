; sgpr-read-valu-write on gfx1200, ok
; Point of the pair: A VALU reads one SGPR of a pair; a VALU rewrites the other, which is read again.
main:
  v_mov_b32_e32 v0, s4
  v_readfirstlane_b32 s5, v1
  s_wait_alu 0xf1ff
  v_mov_b32_e32 v2, s5
  s_endpgm
