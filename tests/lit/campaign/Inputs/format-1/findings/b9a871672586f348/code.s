  .type main,@function
main:
  s_mov_b32 m0, 0                                          ; <-- conflicts with this
  s_sendmsg sendmsg(MSG_INTERRUPT)                         ; <-- at fault
  s_endpgm
