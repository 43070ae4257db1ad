; xnack-clause on gfx90a, ok
; Point of the pair: It is an error where the target says that XNACK is on.
main:
  .amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack+"
  global_load_dword v2, v[0:1], off
  s_nop 0
  global_load_dword v0, v[4:5], off
  s_endpgm
