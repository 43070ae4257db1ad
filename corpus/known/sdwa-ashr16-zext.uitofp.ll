; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0 = 0x8000

; In a conversion.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs float @main(i16 %v0) {
entry:
  %ashr = ashr i16 %v0, 8
  %uitofp = uitofp i16 %ashr to float
  ret float %uitofp
}
