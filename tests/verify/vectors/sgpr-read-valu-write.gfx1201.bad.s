; sgpr-read-valu-write on gfx1201, bad
; Point of the pair: Code that forgets its reads before each call expects that of its callees too.
main:
  s_swappc_b64 s[30:31], s[8:9]
  v_readfirstlane_b32 s4, v0
  v_mov_b32_e32 v1, s4  ; <-- violation
  s_endpgm
