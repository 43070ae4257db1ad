; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 3616

; With udiv.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0) {
entry:
  %lshr = lshr i32 %s0, 8
  %or = or i32 %lshr, 1
  %udiv = udiv i32 15970589, %or
  %bitcast = bitcast i32 %udiv to float
  ret float %bitcast
}
