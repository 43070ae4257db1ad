; mfma-read on gfx908, bad
; Point of the pair: LLVM waits only for the last MFMA that writes the register.
main:
  v_mfma_i32_16x16x4i8 a[0:15], v0, v1, a[0:15]
  s_nop 1
  v_mfma_f32_4x4x2bf16 a[0:3], v0, v1, a[0:3]
  s_nop 3
  v_accvgpr_read_b32 v2, a0  ; <-- advisory
  s_endpgm
