; wait-barrier on gfx900, ok
; Point of the pair: LLVM waits for everything before a barrier.
main:
  ds_write_b32 v0, v1
  s_waitcnt lgkmcnt(0)
  s_barrier
  s_endpgm
