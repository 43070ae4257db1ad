; wait-wbl2 on gfx90a, ok
; Point of the pair: The write-back finishes before the store that releases the data.
main:
  buffer_wbl2
  s_waitcnt vmcnt(0)
  global_store_dword v1, v0, s[0:1]
  s_endpgm
