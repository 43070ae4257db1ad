; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; With full 24-bit operands, x * rcp(y) can round up to the next integer although x/y is just below it. The
; fix-up step only ever adds one, so the quotient stays too large and the remainder wraps.
; releases: bad 19-22; good 6-18, 23-24
; upstream: https://github.com/llvm/llvm-project/pull/201186
; found by: FuzzX m040, m045
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %x = lshr i32 %a, 8
  %y = lshr i32 %b, 8
  %r = urem i32 %x, %y
  %f = bitcast i32 %r to float
  ret float %f
}
