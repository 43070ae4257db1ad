; sgpr-read-salu-write on gfx1201, ok
; Point of the pair: A write must be over before a call, and four ds_nop end the memory of a read.
main:
  v_mov_b32_e32 v0, s6
  ds_nop
  ds_nop
  ds_nop
  ds_nop
  s_mov_b32 s6, 1
  v_mov_b32_e32 v1, s6
  v_mov_b32_e32 v0, s4
  s_mov_b32 s4, 1
  s_wait_alu depctr_sa_sdst(0)
  s_swappc_b64 s[30:31], s[8:9]
  s_endpgm
