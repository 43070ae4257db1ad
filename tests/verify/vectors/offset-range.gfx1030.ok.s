; offset-range on gfx1030, ok
; Point of the pair: The offset of a global access has 12 bits here, with its sign.
main:
  global_store_dword v[0:1], v2, off offset:2047
  global_store_dword v[0:1], v2, off offset:-2048
  buffer_store_dword v2, off, s[0:3], 0 offset:4095
  ds_write2_b32 v0, v1, v2 offset1:255
  s_endpgm
