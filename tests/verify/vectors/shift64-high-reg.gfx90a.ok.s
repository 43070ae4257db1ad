; shift64-high-reg on gfx90a, ok
; Point of the pair: v7 is the last VGPR of the wave, unless v8 is in use.
main:
  v_mov_b32_e32 v8, 0
  v_lshlrev_b64 v[0:1], v7, v[2:3]
  s_endpgm
