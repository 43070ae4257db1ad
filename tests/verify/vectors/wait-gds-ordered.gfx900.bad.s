; wait-gds-ordered on gfx900, bad
; Point of the pair: A GWS operation is waited for at once.
main:
  s_mov_b32 m0, 0
  s_nop 0
  ds_gws_barrier v0 gds  ; <-- advisory
  s_nop 0
  s_endpgm
