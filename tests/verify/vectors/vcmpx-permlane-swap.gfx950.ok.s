; vcmpx-permlane-swap on gfx950, ok
; Point of the pair: Four wait states between v_cmpx and a lane swap.
main:
  v_cmpx_eq_u32_e32 vcc, v0, v1
  s_nop 3
  v_permlane16_swap_b32_e32 v2, v3
  s_endpgm
