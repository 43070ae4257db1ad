; flat-offset on gfx1010, ok
; Point of the pair: A global access may have one.
main:
  global_store_dword v[0:1], v2, off offset:8
  s_endpgm
