; wait-all-before-message on gfx803, ok
; Point of the pair: Early compilers waited for everything before any message.
main:
  s_mov_b32 m0, s4
  buffer_store_dword v1, off, s[0:3], 0
  s_waitcnt vmcnt(0)
  s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)
  s_endpgm
