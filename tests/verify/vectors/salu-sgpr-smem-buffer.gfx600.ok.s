; salu-sgpr-smem-buffer on gfx600, ok
; Point of the pair: Four wait states between a SALU write of a descriptor and its scalar load.
main:
  s_mov_b32 s3, 0xf000
  s_nop 3
  s_buffer_load_dword s4, s[0:3], 0x0
  s_endpgm
