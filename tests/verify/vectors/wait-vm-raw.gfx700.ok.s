; wait-vm-raw on gfx700, ok
; Point of the pair: A wait for the counter's maximum covers a load once that many operations follow it.
main:
  buffer_load_dword v1, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  buffer_store_dword v2, off, s[0:3], 0
  s_waitcnt vmcnt(15)
  v_add_f32_e32 v4, v1, v1
  s_endpgm
