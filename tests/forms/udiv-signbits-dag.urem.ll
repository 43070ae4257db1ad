; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0

; With urem.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0) {
entry:
  %ashr = ashr i32 %s0, 16
  %add = add i32 %ashr, 1
  %urem = urem i32 -14, %add
  %bitcast = bitcast i32 %urem to float
  ret float %bitcast
}
