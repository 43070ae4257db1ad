; wait-entry on gfx900, bad
; Point of the pair: A caller may leave its arguments loading.
  .type main,@function
main:
  s_waitcnt vmcnt(0)
  v_add_f32_e32 v0, v0, v1  ; <-- violation
  s_setpc_b64 s[30:31]
