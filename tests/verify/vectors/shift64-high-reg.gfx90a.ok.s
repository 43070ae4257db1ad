; shift64-high-reg on gfx90a, ok
; Point of the pair: The amount is in the last VGPR of a block, and v8 is unused.
main:
  v_lshlrev_b64 v[0:1], v6, v[2:3]
  s_endpgm
