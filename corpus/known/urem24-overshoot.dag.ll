; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 %s -o -

; At -O0, where SelectionDAG has its own copy of the expansion, with the same fix-up step.
; releases: bad 23; good 22, 24
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %x = lshr i32 %a, 8
  %y = lshr i32 %b, 8
  %r = urem i32 %x, %y
  %f = bitcast i32 %r to float
  ret float %f
}
