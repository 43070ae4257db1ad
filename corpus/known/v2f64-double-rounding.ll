; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O2 %s -o -

; A <2 x double> to <2 x half> truncation is done through float, rounding twice. A value just above a half-
; precision tie becomes an exact tie and then rounds down.
; releases: bad 20; good 21-24
; found by: FuzzX m148
; shows: miscompile

define amdgpu_ps float @main(<2 x double> %x) {
  %h = fptrunc <2 x double> %x to <2 x half>
  %r = bitcast <2 x half> %h to float
  ret float %r
}
