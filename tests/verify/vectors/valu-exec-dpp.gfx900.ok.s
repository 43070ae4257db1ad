; valu-exec-dpp on gfx900, ok
; Point of the pair: Five wait states between a VALU write of EXEC and DPP.
main:
  v_cmpx_eq_u32_e32 vcc, v0, v1
  s_nop 4
  v_mov_b32_dpp v2, v1 row_shl:1 row_mask:0xf bank_mask:0xf
  s_endpgm
