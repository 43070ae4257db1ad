; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x86e8d933

; With a shift and an or alone.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs float @main(i32 %v0) {
entry:
  %ashr = ashr i32 %v0, 24
  %shl = shl i32 %v0, 8
  %or = or i32 %shl, %ashr
  %bitcast = bitcast i32 %or to float
  ret float %bitcast
}
