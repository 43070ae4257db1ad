; shift64-high-reg on gfx90a, bad
; Point of the pair: v7 is the last VGPR of the wave, unless v8 is in use.
main:
  v_lshlrev_b64 v[0:1], v7, v[2:3]  ; <-- violation
  s_endpgm
