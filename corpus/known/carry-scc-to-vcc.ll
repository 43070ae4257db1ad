; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; In an i128 add whose low half is uniform and whose high half is divergent, the low half is added on the
; scalar unit and leaves its carry in SCC. The high half uses v_addc, which reads VCC, and nothing ever writes
; VCC.
; releases: bad 10-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/204694
; shows: miscompile machine-verifier

define amdgpu_cs <4 x float> @main(i64 inreg %a, i64 inreg %b, i64 %h) {
  %aw = zext i64 %a to i128
  %bw = zext i64 %b to i128
  %hw = zext i64 %h to i128
  %hs = shl i128 %hw, 64
  %x = or i128 %hs, %aw
  %s = add i128 %x, %bw
  %f = bitcast i128 %s to <4 x float>
  ret <4 x float> %f
}
