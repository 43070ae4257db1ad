; scratch-negative-offset on gfx900, ok
; Point of the pair: It faults only beside an SGPR.
main:
  scratch_store_dword v0, v1, off offset:-4
  s_endpgm
