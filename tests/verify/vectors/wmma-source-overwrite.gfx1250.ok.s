; wmma-source-overwrite on gfx1250, ok
; Point of the pair: Two VALUs run beside a SWMMAC of eight passes.
main:
  v_swmmac_f32_16x16x64_f16 v[0:7], v[8:15], v[16:31], v32
  v_nop
  v_nop
  v_mov_b32_e32 v32, 0
  s_endpgm
