; dealloc-vgprs-last on gfx1100, ok
; Point of the pair: Only s_endpgm may follow the release of the VGPRs.
main:
  s_nop 0
  s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
  s_endpgm
