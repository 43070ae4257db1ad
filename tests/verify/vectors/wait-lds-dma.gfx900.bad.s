; wait-lds-dma on gfx900, bad
; Point of the pair: The read may want what the load brings into LDS.
main:
  s_mov_b32 m0, 0
  s_nop 0
  buffer_load_dword off, s[0:3], 0 lds
  ds_read_b32 v1, v0  ; <-- advisory
  s_endpgm
