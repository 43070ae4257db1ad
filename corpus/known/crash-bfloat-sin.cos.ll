; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The same for cos.
; releases: bad 23-24; good 22
; says: Cannot select: bf16 = AMDGPUISD::COS_HW [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_cs void @main(<2 x bfloat> %v0, ptr addrspace(1) %v1) {
entry:
  %result = call <2 x bfloat> @llvm.cos.v2bf16(<2 x bfloat> %v0)
  store <2 x bfloat> %result, ptr addrspace(1) %v1, align 4
  ret void
}
