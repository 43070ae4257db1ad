; mask-write on gfx1170, ok
; Point of the pair: The callee may read the mask at once.
main:
  v_cndmask_b32_e64 v0, v1, v2, s[4:5]
  s_mov_b64 s[4:5], 0
  s_waitcnt_depctr depctr_sa_sdst(0)
  s_swappc_b64 s[30:31], s[8:9]
  s_endpgm
