; wait-invalidate on gfx900, ok
; Point of the pair: Loads finish before the cache is invalidated.
main:
  global_load_dword v2, v[0:1], off
  s_waitcnt vmcnt(0)
  buffer_wbinvl1_vol
  s_endpgm
