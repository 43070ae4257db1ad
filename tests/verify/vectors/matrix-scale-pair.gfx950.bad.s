; matrix-scale-pair on gfx950, bad
; Point of the pair: The scales are for the very next instruction.
main:
  v_mfma_ld_scale_b32 v20, v21 op_sel_hi:[0,0]  ; <-- violation
  s_endpgm
