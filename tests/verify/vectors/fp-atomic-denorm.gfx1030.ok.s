; fp-atomic-denorm on gfx1030, ok
; Point of the pair: Three wait states between a floating-point atomic and s_denorm_mode.
main:
  global_atomic_fmax v[0:1], v2, off
  s_nop 2
  s_denorm_mode 15
  s_endpgm
