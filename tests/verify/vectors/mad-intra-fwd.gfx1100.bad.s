; mad-intra-fwd on gfx1100, bad
; Point of the pair: The low half is written before the last use of the sources.
main:
  v_mad_u64_u32 v[0:1], null, v0, v4, v[2:3]  ; <-- violation
  s_endpgm
