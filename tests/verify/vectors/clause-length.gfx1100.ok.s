; clause-length on gfx1100, ok
; Point of the pair: A clause has 32 instructions at most.
main:
  s_clause 0x1f
  global_store_b32 v[0:1], v2, off offset:0
  global_store_b32 v[0:1], v2, off offset:4
  global_store_b32 v[0:1], v2, off offset:8
  global_store_b32 v[0:1], v2, off offset:12
  global_store_b32 v[0:1], v2, off offset:16
  global_store_b32 v[0:1], v2, off offset:20
  global_store_b32 v[0:1], v2, off offset:24
  global_store_b32 v[0:1], v2, off offset:28
  global_store_b32 v[0:1], v2, off offset:32
  global_store_b32 v[0:1], v2, off offset:36
  global_store_b32 v[0:1], v2, off offset:40
  global_store_b32 v[0:1], v2, off offset:44
  global_store_b32 v[0:1], v2, off offset:48
  global_store_b32 v[0:1], v2, off offset:52
  global_store_b32 v[0:1], v2, off offset:56
  global_store_b32 v[0:1], v2, off offset:60
  global_store_b32 v[0:1], v2, off offset:64
  global_store_b32 v[0:1], v2, off offset:68
  global_store_b32 v[0:1], v2, off offset:72
  global_store_b32 v[0:1], v2, off offset:76
  global_store_b32 v[0:1], v2, off offset:80
  global_store_b32 v[0:1], v2, off offset:84
  global_store_b32 v[0:1], v2, off offset:88
  global_store_b32 v[0:1], v2, off offset:92
  global_store_b32 v[0:1], v2, off offset:96
  global_store_b32 v[0:1], v2, off offset:100
  global_store_b32 v[0:1], v2, off offset:104
  global_store_b32 v[0:1], v2, off offset:108
  global_store_b32 v[0:1], v2, off offset:112
  global_store_b32 v[0:1], v2, off offset:116
  global_store_b32 v[0:1], v2, off offset:120
  global_store_b32 v[0:1], v2, off offset:124
  global_store_b32 v[0:1], v2, off offset:128
  s_endpgm
