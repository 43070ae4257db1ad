; valu-exec-lane on gfx942, bad
; Point of the pair: Four wait states between a VALU write of EXEC and a lane access.
main:
  v_cmpx_eq_u32_e32 vcc, v0, v1
  s_nop 2
  v_readfirstlane_b32 s0, v0  ; <-- violation
  s_endpgm
