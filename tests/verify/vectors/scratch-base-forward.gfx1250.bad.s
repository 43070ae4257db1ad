; scratch-base-forward on gfx1250, bad
; Point of the pair: s102 stands in for the low half, and s103 for the high one.
main:
  s_mov_b32 s102, 0
  s_mov_b32 s1, src_flat_scratch_base_hi
  s_mov_b32 s0, src_flat_scratch_base_lo  ; <-- violation
  s_endpgm
