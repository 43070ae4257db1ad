; wait-barrier on gfx900, bad
; Point of the pair: LLVM waits for everything before a barrier.
main:
  ds_write_b32 v0, v1
  s_barrier  ; <-- advisory
  s_endpgm
