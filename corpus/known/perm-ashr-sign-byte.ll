; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; The v_perm byte tracker follows an ashr as though every result byte were a byte of its input. Asked for a
; byte made of sign copies, it runs past byte 3 and the selector picks an unrelated byte.
; releases: bad 19-22; good 5-17, 23-24
; upstream: https://github.com/llvm/llvm-project/pull/198708
; found by: FuzzX m039, m041
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %s = ashr i32 %a, 8
  %t = lshr i32 %s, 16
  %sign = and i32 %t, 65280
  %b0 = lshr i32 %b, 24
  %b2 = and i32 %b, 16711680
  %b3 = shl i32 %b, 24
  %o1 = or i32 %b2, %b0
  %o2 = or i32 %o1, %b3
  %r = or i32 %o2, %sign
  %f = bitcast i32 %r to float
  ret float %f
}
