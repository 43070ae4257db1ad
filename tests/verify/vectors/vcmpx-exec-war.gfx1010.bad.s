; vcmpx-exec-war on gfx1010, bad
; Point of the pair: A SALU reads EXEC, and a VALU then writes it.
main:
  s_mov_b32 s0, exec_lo
  s_nop 7
  v_cmpx_eq_u32_e32 v0, v1  ; <-- violation
  s_endpgm
