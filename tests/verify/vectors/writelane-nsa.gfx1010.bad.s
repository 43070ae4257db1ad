; writelane-nsa on gfx1010, bad
; Point of the pair: One wait state between v_writelane and scattered addresses.
main:
  v_writelane_b32 v9, s12, 0
  image_sample v0, [v1, v3], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D  ; <-- advisory
  s_endpgm
