; The text has the addend sign-extended to 64 bits and the object its low 32, as the assembler would encode it.
; Only the low half of the result is used, so the code is right.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1200

define amdgpu_cs float @main(i32 %a, i32 %b) {
  %product = mul i32 %a, %b
  %sum = add i32 %product, -1651922525
  %result = bitcast i32 %sum to float
  ret float %result
}
