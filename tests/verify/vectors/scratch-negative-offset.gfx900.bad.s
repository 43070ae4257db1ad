; scratch-negative-offset on gfx900, bad
; Point of the pair: It faults only beside an SGPR.
main:
  scratch_store_dword off, v1, s2 offset:-4  ; <-- violation
  s_endpgm
