; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x200 memory=0x0
;   %v0 = 0.0

; Folded into a sum.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" {
entry:
  %fsub = fsub float 0.0, %v0
  %fadd = fadd float %fsub, %fsub
  ret float %fadd
}
