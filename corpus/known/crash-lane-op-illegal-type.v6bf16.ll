; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; The same for <6 x bfloat>.
; releases: bad 22-24; good none
; says: do not know how to widen the result of this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %readfirstlane = call <6 x bfloat> @llvm.amdgcn.readfirstlane.v6bf16(<6 x bfloat> zeroinitializer)
  store <6 x bfloat> %readfirstlane, ptr addrspace(1) %v0, align 16
  ret void
}

declare <6 x bfloat> @llvm.amdgcn.readfirstlane.v6bf16(<6 x bfloat>)
