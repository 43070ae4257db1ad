; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O2 %s -o -

; The bitop3 matcher has three source slots and reuses a slot when it expands a node into its operands. If
; that node has a second use in the expression, that use keeps the slot's old meaning and the truth table is
; wrong.
; releases: bad 20-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/198556
; found by: FuzzX m020, m026, m071, m134
; shows: miscompile

define amdgpu_cs float @main(i32 %a, i32 %b, i32 %c) {
  %diff = xor i32 %c, %a
  %m = and i32 %b, %diff
  %u = or i32 %c, %m
  %r = xor i32 %u, %m
  %f = bitcast i32 %r to float
  ret float %f
}
