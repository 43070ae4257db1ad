; agpr-move on gfx908, bad
; Point of the pair: Two wait states between a move from an AGPR and a store of its result.
main:
  v_accvgpr_read_b32 v2, a0
  s_nop 0
  global_store_dword v[0:1], v2, off  ; <-- violation
  s_endpgm
