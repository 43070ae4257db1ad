; flat-offset on gfx1010, bad
; Point of the pair: A global access may have one.
main:
  flat_store_dword v[0:1], v2 offset:8  ; <-- violation
  s_endpgm
