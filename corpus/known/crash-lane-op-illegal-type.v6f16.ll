; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 %s -o -

; <6 x half> is legal on no chip, and has no rule for widening.
; releases: bad 22-24; good none
; says: do not know how to widen the result of this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_cs void @main(<6 x half> %v, ptr addrspace(1) %out) {
  %lane = call <6 x half> @llvm.amdgcn.readlane.v6f16(<6 x half> %v, i32 0)
  store <6 x half> %lane, ptr addrspace(1) %out
  ret void
}

declare <6 x half> @llvm.amdgcn.readlane.v6f16(<6 x half>, i32)
