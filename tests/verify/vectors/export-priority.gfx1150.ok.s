; export-priority on gfx1150, ok
; Point of the pair: The priority drops after the last export, for two s_nop.
main:
  s_setprio 2
  exp mrt0 v0, v1, v2, v3 done
  s_setprio 0
  s_nop 0
  s_nop 0
  s_endpgm
