; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 3.0, 13.0
;   %v1 = 7.0

; A division that may be off by 1 ULP becomes a product with v_rcp_f32, which can be off by more. That holds
; whichever neighbour of 1/7 the hardware gives: with the upper one 3/7 is off by 1.14 ULP, and with the lower one
; 13/7 by 1.43.
; pass: amdgpu-codegenprepare
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(float %v0, float %v1) {
entry:
  %fdiv = fdiv float %v0, %v1, !fpmath !{float 1.0}
  ret float %fdiv
}
