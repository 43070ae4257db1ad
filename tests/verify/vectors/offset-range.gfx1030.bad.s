; llvm-mc rejects this file on purpose: the marked instructions are illegal
; offset-range on gfx1030, bad
; Point of the pair: The offset of a global access has 12 bits here, with its sign.
main:
  global_store_dword v[0:1], v2, off offset:2048  ; <-- violation
  global_store_dword v[0:1], v2, off offset:-2049  ; <-- violation
  buffer_store_dword v2, off, s[0:3], 0 offset:4096  ; <-- violation
  ds_write2_b32 v0, v1, v2 offset1:256  ; <-- violation
  s_endpgm
