; async-barrier-arrive on gfx1250, bad
; Point of the pair: It needs a wait on both sides.
main:
  ds_store_b32 v0, v1
  ds_atomic_async_barrier_arrive_b64 v0  ; <-- violation
  ds_store_b32 v0, v1  ; <-- violation
  s_endpgm
