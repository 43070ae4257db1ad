; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 %s | llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O3 -o -
; entry: @main
; input: exec=0xc000000000000000 memory=0x0
;   %v0 = 0x63bef1cd*63, -2.5

define amdgpu_gs float @main(float %v0) {
entry:
  %fdiv = fdiv reassoc arcp float 1.0, %v0, !fpmath !{float 2.5}
  %fdiv.1 = fdiv reassoc arcp float -16777216.0, %v0
  %fmul = fmul reassoc arcp float %fdiv, %fdiv.1
  ret float %fmul
}
