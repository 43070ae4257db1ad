; Each marked line breaks its rule, and no other line breaks any.
.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack+"
a_store_starts_the_run:
  global_store_dword v[0:1], v4, off
  global_load_dword v4, v[2:3], off           ; <-- advisory xnack-clause
  s_endpgm
