; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %sub = sub i32 %v0, 1
  %bitcast = bitcast i32 %sub to float
  ret float %bitcast
}
