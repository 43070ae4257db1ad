; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O3 %s -o -

; A variable index into a constant vector leaves a bundle that reads a virtual register after allocation; the
; post-RA scheduler faults on it.
; shows: machine-verifier signal

define amdgpu_gs float @main() {
entry:
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 0)
  %extractelement = extractelement <16 x i32> <i32 2147483647, i32 969531359, i32 -2147483648, i32 65281, i32 22, i32 179228814, i32 65407, i32 -572519298, i32 2053159024, i32 -16777216, i32 2172, i32 -21731, i32 33489023, i32 0, i32 31, i32 -2147483648>, i32 %readfirstlane
  %bitcast = bitcast i32 %extractelement to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
