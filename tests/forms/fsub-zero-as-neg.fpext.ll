; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %v0 = 0x0

; Folded into an extension.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs float @main(half %v0) {
entry:
  %fsub = fsub half 0xH0000, %v0
  %fpext = fpext half %fsub to float
  ret float %fpext
}
