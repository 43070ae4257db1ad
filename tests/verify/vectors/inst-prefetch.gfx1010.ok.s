; inst-prefetch on gfx1010, ok
; Point of the pair: The hint is never safe on this chip.
main:
  s_endpgm
