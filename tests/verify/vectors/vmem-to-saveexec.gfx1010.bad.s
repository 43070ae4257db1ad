; vmem-to-saveexec on gfx1010, bad
; Point of the pair: saveexec writes EXEC without naming it.
main:
  ds_write_b32 v0, v1
  s_and_saveexec_b32 s0, s1  ; <-- advisory
  s_endpgm
