; llvm-mc rejects this file on purpose: the marked instruction is illegal
; literal-limit on gfx1150, bad
; Point of the pair: Only one distinct literal fits in an instruction.
main:
  v_fma_f32 v0, v0, 0x1234, 0x1235  ; <-- violation
  s_endpgm
