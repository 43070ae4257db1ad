; mfma-read on gfx90a, bad
; Point of the pair: A store waits longer than a VALU for a DGEMM, also across a branch.
main:
  v_mfma_f64_16x16x4f64 v[0:7], v[8:9], v[10:11], 0
  s_cbranch_scc0 .Ljoin
  s_nop 15
.Ljoin:
  s_nop 15
  global_store_dword v[12:13], v7, off  ; <-- violation
  s_endpgm
