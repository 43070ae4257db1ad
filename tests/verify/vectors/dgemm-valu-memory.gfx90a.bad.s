; dgemm-valu-memory on gfx90a, bad
; Point of the pair: A DGEMM hides the VALU from the interlock of the store.
main:
  v_mov_b32_e32 v6, 0
  v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], 0
  global_store_dword v[8:9], v6, off  ; <-- violation
  s_endpgm
