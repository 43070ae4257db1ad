; tensor-drain on gfx1250, ok
; Point of the pair: A loop fills the counter.
main:
  v_nop
  global_prefetch_b8 v0, s[64:65]
.Lloop:
  s_wait_tensorcnt 0xa
  tensor_load_to_lds s[0:3], s[4:11]
  s_cbranch_scc0 .Lloop
  s_endpgm
