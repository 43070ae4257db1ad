; nsa-clause on gfx1010, bad
; Point of the pair: Consecutive addresses may be in a clause.
main:
  s_clause 0x1
  image_sample v0, v[4:5], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D
  image_sample v1, [v4, v6], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D  ; <-- violation
  s_endpgm
