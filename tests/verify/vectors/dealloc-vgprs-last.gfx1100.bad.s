; dealloc-vgprs-last on gfx1100, bad
; Point of the pair: Only s_endpgm may follow the release of the VGPRs.
main:
  s_nop 0
  s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
  v_mov_b32_e32 v0, 0  ; <-- violation
  s_endpgm
