; mfma-addend-overwrite on gfx90a, bad
; Point of the pair: The addend is read until the last pass, unlike the factors.
main:
  v_mfma_f32_16x16x16f16 v[0:3], v[4:5], v[6:7], v[8:11]
  v_mov_b32_e32 v4, 0
  s_nop 4
  v_mov_b32_e32 v9, 0  ; <-- violation
  s_endpgm
