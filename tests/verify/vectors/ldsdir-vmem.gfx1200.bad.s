; ldsdir-vmem on gfx1200, bad
; Point of the pair: The load overwrites the address of a store.
main:
  s_mov_b32 m0, s0
  global_store_b32 v[0:1], v2, off
  ds_param_load v1, attr0.x wait_va_vdst:15 wait_vm_vsrc:1  ; <-- violation
  s_endpgm
