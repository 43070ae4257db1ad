; inst-prefetch on gfx1010, bad
; Point of the pair: The hint is never safe on this chip.
main:
  s_inst_prefetch 0x1  ; <-- violation
  s_endpgm
