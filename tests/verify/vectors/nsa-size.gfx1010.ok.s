; nsa-size on gfx1010, ok
; Point of the pair: Five scattered addresses are the most.
main:
  image_sample_c_l v[0:3], [v4, v6, v8, v10, v12], s[0:7], s[8:11] dmask:0xf dim:SQ_RSRC_IMG_CUBE
  s_endpgm
