; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; A 32-bit sdiv whose operands fit 16 bits goes through floats, and the quotient is sign-extended from 16
; bits. -32768 / -1 is a legal 32-bit division whose result needs 17 bits, so its sign flips.
; releases: bad 5-22; good 23-24
; found by: FuzzX m160
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %x = ashr i32 %a, 16
  %y = ashr i32 %b, 16
  %r = sdiv i32 %x, %y
  %f = bitcast i32 %r to float
  ret float %f
}
