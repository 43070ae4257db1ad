; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %v0 = 0xd97fffff

; With two divisions of floats.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_gs float @main(float %v0) {
entry:
  %fdiv = fdiv contract afn float 1.0, %v0, !fpmath !{float 3.0}
  %fdiv.1 = fdiv contract afn float 0.0, %fdiv, !fpmath !{float 2.0}
  ret float %fdiv.1
}
