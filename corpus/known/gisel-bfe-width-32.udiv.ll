; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 65

; With udiv.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_vs float @main(i32 %v0) {
entry:
  %udiv = udiv i32 -2147483648, %v0
  %bitcast = bitcast i32 %udiv to float
  ret float %bitcast
}
