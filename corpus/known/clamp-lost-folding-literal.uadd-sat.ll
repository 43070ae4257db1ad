; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xa7ba93f9

; With uadd.sat.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %uadd.sat = call i32 @llvm.uadd.sat.i32(i32 %v0, i32 1480944647)
  %bitcast = bitcast i32 %uadd.sat to float
  ret float %bitcast
}

declare i32 @llvm.uadd.sat.i32(i32, i32)
