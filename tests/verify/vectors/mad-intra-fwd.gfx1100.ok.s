; mad-intra-fwd on gfx1100, ok
; Point of the pair: The low half is written before the last use of the sources.
main:
  v_mad_u64_u32 v[6:7], null, v0, v4, v[2:3]
  s_endpgm
