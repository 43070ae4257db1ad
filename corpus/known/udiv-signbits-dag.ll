; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 %s -o -

; SelectionDAG picks the short float division for a udiv by counting sign bits, so a small negative number
; counts as narrow. As an unsigned value it is near 2^32, and the quotient is cut to 15 bits. At -O2 an
; earlier IR pass expands the division first and hides this.
; releases: bad 5, 8-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/196418
; found by: FuzzX m024, m025
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %x = ashr i32 %a, 16
  %y = ashr i32 %b, 16
  %r = udiv i32 %x, %y
  %f = bitcast i32 %r to float
  ret float %f
}
