; expert-valu-raw on gfx1200, bad
; Point of the pair: The store no longer waits for its data by itself.
main:
  s_setreg_imm32_b32 hwreg(26, 0, 2), 2
  v_mov_b32 v1, 0
  ds_store_b32 v0, v1  ; <-- violation
  s_endpgm
