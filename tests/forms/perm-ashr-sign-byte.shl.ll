; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O3 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0xed651ead

; With the sign bytes under an or.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs float @main(i32 %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %ashr = ashr i32 %v0, 24
  %and = and i32 %v0, 65280
  %or = or i32 %ashr, %and
  %shl = shl i32 %v0, 16
  %or.1 = or i32 %or, %shl
  %bitcast = bitcast i32 %or.1 to float
  ret float %bitcast
}
