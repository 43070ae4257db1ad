; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -O1 %s -o -

; readfirstlane of a vector.
; releases: bad 22-24; good none
; says: Do not know how to split the result of this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %readfirstlane = call <2 x half> @llvm.amdgcn.readfirstlane.v2f16(<2 x half> zeroinitializer)
  store <2 x half> %readfirstlane, ptr addrspace(1) %s0, align 4
  ret void
}

declare <2 x half> @llvm.amdgcn.readfirstlane.v2f16(<2 x half>)
