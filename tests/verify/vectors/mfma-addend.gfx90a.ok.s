; mfma-addend on gfx90a, ok
; Point of the pair: The small DGEMM does not forward its result even to itself.
main:
  v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]
  s_nop 3
  v_mfma_f64_4x4x4f64 v[0:1], v[2:3], v[4:5], v[0:1]
  s_endpgm
