; agpr-move on gfx908, ok
; Point of the pair: Two wait states between a move from an AGPR and a store of its result.
main:
  v_accvgpr_read_b32 v2, a0
  s_nop 1
  global_store_dword v[0:1], v2, off
  v_accvgpr_read_b32 v3, a0
  exp mrt0, v3, v3, v3, v3 done vm ; an export needs none
  s_endpgm
