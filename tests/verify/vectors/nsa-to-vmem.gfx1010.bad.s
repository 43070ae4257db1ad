; nsa-to-vmem on gfx1010, bad
; Point of the pair: Six scattered addresses make the image instruction 16 bytes long.
main:
  image_sample_d v0, [v1, v3, v5, v7, v9, v11], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D  ; <-- violation nsa-size
  buffer_load_dword v2, off, s[0:3], 0 offset:4  ; <-- violation
  s_endpgm
