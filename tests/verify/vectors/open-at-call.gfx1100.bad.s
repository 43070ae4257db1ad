; open-at-call on gfx1100, bad
; Point of the pair: The callee cannot know that v0 is still being computed.
main:
  v_rcp_f32_e32 v0, v1
  s_swappc_b64 s[30:31], s[8:9]  ; <-- advisory
  s_endpgm
