; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; A 16-bit arithmetic shift by 8 leaves zeros in the upper half of its register. The SDWA peephole replaces it
; by a sign-extending BYTE_1 operand, which fills all 32 bits, so the zext is lost.
; releases: bad 5-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/198491
; found by: FuzzX m001
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %h = trunc i32 %a to i16
  %s = ashr i16 %h, 8
  %w = zext i16 %s to i32
  %r = add i32 %w, %b
  %f = bitcast i32 %r to float
  ret float %f
}
