; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -

; readfirstlane of a half.
; releases: bad 22-24; good none
; says: Do not know how to soft promote this operator's result! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %readfirstlane = call half @llvm.amdgcn.readfirstlane.f16(half 0xH0000)
  store half %readfirstlane, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.amdgcn.readfirstlane.f16(half)
