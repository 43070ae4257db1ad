; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -

; +0.0 - x is folded into a negate modifier, which is only right for -0.0 - x. For x = +0.0 the result is -0.0
; instead of +0.0, with no nsz flag in the IR.
; releases: bad 17-24; good 5-16
; found by: FuzzX m106
; shows: miscompile

define amdgpu_ps float @main(float %x, float %y) {
  %n = fsub float 0.0, %x
  %r = fmul float %n, %y
  ret float %r
}
