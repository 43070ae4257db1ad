; wait-lds-dma on gfx900, ok
; Point of the pair: The read may want what the load brings into LDS.
main:
  s_mov_b32 m0, 0
  s_nop 0
  buffer_load_dword off, s[0:3], 0 lds
  s_waitcnt vmcnt(0)
  ds_read_b32 v1, v0
  s_endpgm
