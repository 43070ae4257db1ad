; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O3 %s -o -
; entry: @main
; input: exec=0x80000000 memory=0x0
;   %v0 = 0

; v_dot4_u32_u8 computes m + m + 1. Likely the walk along a chain of sums takes the and for another sum, as it
; checks only that one operand is a product.
; pass: amdgpu-isel
; releases: bad 18-23; good 17, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %lshr = lshr i32 %v0, 24
  %mul = mul i32 %lshr, %lshr
  %and = and i32 %mul, 1
  %add = add i32 %mul, %and
  %bitcast = bitcast i32 %add to float
  ret float %bitcast
}
