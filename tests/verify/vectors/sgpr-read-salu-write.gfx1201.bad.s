; sgpr-read-salu-write on gfx1201, bad
; Point of the pair: A write must be over before a call, and four ds_nop end the memory of a read.
main:
  v_mov_b32_e32 v0, s6
  ds_nop
  ds_nop
  ds_nop
  s_mov_b32 s6, 1
  v_mov_b32_e32 v1, s6  ; <-- violation
  v_mov_b32_e32 v0, s4
  s_mov_b32 s4, 1
  s_swappc_b64 s[30:31], s[8:9]  ; <-- violation
  s_endpgm
