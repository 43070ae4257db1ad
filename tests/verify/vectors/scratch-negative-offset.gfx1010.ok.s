; scratch-negative-offset on gfx1010, ok
; Point of the pair: Beside a VGPR, it must be a multiple of 4.
main:
  scratch_store_byte v0, v1, off offset:-4
  scratch_store_byte off, v1, s2 offset:-1
  s_endpgm
