; scratch-base-hi on gfx1250, bad
; Point of the pair: The low name gives all 64 bits.
main:
  s_mov_b64 s[0:1], src_flat_scratch_base_hi  ; <-- violation
  s_endpgm
