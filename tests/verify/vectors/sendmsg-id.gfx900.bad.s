; sendmsg-id on gfx900, bad
; Point of the pair: A GS message needs an operation.
main:
  s_mov_b32 m0, s0
  s_nop 0
  s_sendmsg 0x2  ; <-- advisory
  s_endpgm
