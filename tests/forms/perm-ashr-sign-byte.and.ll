; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = -1
;   %v0 = 0

; With masks alone.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, i32 %v0) {
entry:
  %ashr = ashr i32 %s0, 24
  %and = and i32 %v0, 65280
  %or = or i32 %and, %ashr
  %and.1 = and i32 %s0, -65536
  %or.1 = or i32 %or, %and.1
  %bitcast = bitcast i32 %or.1 to float
  ret float %bitcast
}
