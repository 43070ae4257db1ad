; wait-lds-waw on gfx900, bad
; Point of the pair: A late LDS result would overwrite the VALU result.
main:
  ds_read_b32 v1, v0
  v_mov_b32_e32 v1, 0  ; <-- violation
  s_endpgm
