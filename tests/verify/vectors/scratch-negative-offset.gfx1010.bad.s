; scratch-negative-offset on gfx1010, bad
; Point of the pair: Beside a VGPR, it must be a multiple of 4.
main:
  scratch_store_byte v0, v1, off offset:-1  ; <-- violation
  s_endpgm
