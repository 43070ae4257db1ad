; wave64: assemble with -mattr=+wavefrontsize64
; mask-write-valu on gfx1100, ok
; Point of the pair: A lane mask is rewritten by a VALU and then read.
main:
  v_cndmask_b32_e64 v0, v1, v2, s[0:1]
  v_cmp_eq_u32_e64 s[0:1], v1, v2
  s_waitcnt_depctr 0xf1ff
  v_mov_b32_e32 v3, s0
  s_endpgm
