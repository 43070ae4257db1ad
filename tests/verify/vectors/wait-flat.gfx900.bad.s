; wait-flat on gfx900, bad
; Point of the pair: A flat load may go to memory, so the wait for LDS is not enough.
main:
  flat_load_dword v2, v[0:1]
  s_waitcnt lgkmcnt(0)
  v_mov_b32 v3, v2  ; <-- violation
  s_endpgm
