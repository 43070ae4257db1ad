; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x400 memory=0x0
;   %v0 = 0x7fc00001

; A select of x and C on fcmp one x, C is folded to x, and no instruction is left. The ordered compare is
; false for a NaN, so the result should then be C. Likely the combine that reuses a compared constant treats
; "one" like "une".
; pass: amdgpu-isel
; releases: bad 22-23; good 18-21, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(float %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fcmp = fcmp one float %v0, 0x40435F9720000000
  %select = select i1 %fcmp, float %v0, float 0x40435F9720000000
  ret float %select
}
