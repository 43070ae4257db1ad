; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x10 memory=0x0
;   %v0 = 9

; The field is the high word of a product, in the expansion of urem.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) {
entry:
  %urem = urem i32 32, %v0
  %bitcast = bitcast i32 %urem to float
  ret float %bitcast
}
