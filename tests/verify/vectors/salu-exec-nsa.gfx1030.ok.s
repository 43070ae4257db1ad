; salu-exec-nsa on gfx1030, ok
; Point of the pair: One wait state between a SALU write of EXEC and a long image instruction.
main:
  s_mov_b32 exec_lo, s12
  s_nop 0
  image_sample_d v0, [v1, v3, v5, v7, v9, v11], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D
  s_endpgm
