; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 %s -o -

; At -O0, where SelectionDAG has its own copy of the expansion, which also ends in v_bfe_i32 of 16 bits.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps float @main(i32 %a, i32 %b) {
  %x = ashr i32 %a, 16
  %y = ashr i32 %b, 16
  %r = sdiv i32 %x, %y
  %f = bitcast i32 %r to float
  ret float %f
}
