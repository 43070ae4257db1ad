; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O3 %s -o -

; The constant 0 is folded into the index of V_INDIRECT_REG_READ_GPR_IDX, whose expansion takes it for a
; register. That leaves a virtual register after allocation, on which the post-RA scheduler faults.
; pass: si-fold-operands
; releases: bad 20-22; good 23-24
; found by: wavefuzz
; shows: machine-verifier signal

define amdgpu_gs float @main() {
entry:
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 0)
  %extractelement = extractelement <16 x i32> <i32 2147483647, i32 969531359, i32 -2147483648, i32 65281, i32 22, i32 179228814, i32 65407, i32 -572519298, i32 2053159024, i32 -16777216, i32 2172, i32 -21731, i32 33489023, i32 0, i32 31, i32 -2147483648>, i32 %readfirstlane
  %bitcast = bitcast i32 %extractelement to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
