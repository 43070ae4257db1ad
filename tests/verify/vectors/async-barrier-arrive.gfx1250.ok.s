; async-barrier-arrive on gfx1250, ok
; Point of the pair: It needs a wait on both sides.
main:
  ds_store_b32 v0, v1
  s_wait_alu depctr_vm_vsrc(0)
  ds_atomic_async_barrier_arrive_b64 v0
  s_wait_alu depctr_vm_vsrc(0)
  ds_store_b32 v0, v1
  s_endpgm
