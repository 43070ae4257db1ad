; wait-return on gfx1030, bad
; Point of the pair: A result must arrive before the return; a store need not finish.
  .type main,@function
main:
  s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
  global_store_dword v[2:3], v4, off
  global_load_dword v0, v[2:3], off
  s_setpc_b64 s[30:31]  ; <-- violation
