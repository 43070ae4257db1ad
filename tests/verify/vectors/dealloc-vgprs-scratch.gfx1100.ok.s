; dealloc-vgprs-scratch on gfx1100, ok
; Point of the pair: Scratch is released too, so no store to it may be pending.
main:
  scratch_store_b32 off, v0, s0
  s_waitcnt_vscnt null, 0x0
  s_nop 0
  s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)
  s_endpgm
