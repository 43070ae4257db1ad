; vopd3-last-vgpr on gfx1250, ok
; Point of the pair: v15 is the last VGPR of the wave, unless v16 is in use.
main:
  v_mov_b32_e32 v16, 0
  v_dual_add_f64 v[0:1], v[4:5], v[8:9] :: v_dual_mov_b32 v2, v15
  s_endpgm
