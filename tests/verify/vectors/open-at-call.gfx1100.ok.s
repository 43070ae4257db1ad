; open-at-call on gfx1100, ok
; Point of the pair: The callee cannot know that v0 is still being computed.
main:
  v_rcp_f32_e32 v0, v1
  s_waitcnt_depctr depctr_va_vdst(0)
  s_swappc_b64 s[30:31], s[8:9]
  s_endpgm
