; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; SelectionDAG makes the same copy from the result of a wave.reduce.
; releases: bad 22-23; good 24
; shows: signal

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %wave.reduce.max = call i32 @llvm.amdgcn.wave.reduce.max.i32(i32 %v0, i32 1)
  %ashr = ashr i32 %wave.reduce.max, 16
  %and = and i32 %ashr, 1
  %add = add i32 16777216, %and
  %bitcast = bitcast i32 %add to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.max.i32(i32, i32)
