; expert-memory-war on gfx1200, bad
; Point of the pair: The VALU may finish before the store has read its data.
main:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  ds_store_b32 v0, v1
  v_mov_b32 v1, 0  ; <-- violation
  s_endpgm
