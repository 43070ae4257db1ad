; valu-vgpr-permlane-swap on gfx950, bad
; Point of the pair: A swap reads both operands, also the one printed as its destination.
main:
  v_mov_b32_e32 v2, v0
  s_nop 0
  v_permlane32_swap_b32_e32 v2, v3  ; <-- violation
  s_endpgm
