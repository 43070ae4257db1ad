; wait-entry on gfx900, ok
; Point of the pair: A caller may leave its arguments loading.
  .type main,@function
main:
  s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
  v_add_f32_e32 v0, v0, v1
  s_setpc_b64 s[30:31]
