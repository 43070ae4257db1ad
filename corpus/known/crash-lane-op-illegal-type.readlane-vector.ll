; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O1 %s -o -

; readlane of a vector.
; releases: bad 22-24; good none
; says: Do not know how to split the result of this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_gs float @main(<2 x i16> %v0) {
entry:
  %readlane = call <2 x i16> @llvm.amdgcn.readlane.v2i16(<2 x i16> %v0, i32 0)
  %bitcast = bitcast <2 x i16> %readlane to float
  ret float %bitcast
}

declare <2 x i16> @llvm.amdgcn.readlane.v2i16(<2 x i16>, i32)
