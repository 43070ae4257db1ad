; Each marked line breaks its rule, and no other line breaks any.
a_mixed_multiply_add_writes_one_half:
  v_rcp_f16_e32 v0.l, v0.l
  v_fma_mixhi_f16 v0, v5, 1.0, v4 op_sel_hi:[0,1,0] ; <-- advisory trans-coexecution
  v_rcp_f16_e32 v0.l, v0.l
  v_fma_mixlo_f16 v0, v5, 1.0, v4 op_sel_hi:[0,1,0] ; <-- violation trans-coexecution
  s_endpgm
