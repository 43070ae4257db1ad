; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 %s -o -

; The same for a bfloat.
; releases: bad 23-24; good 22
; says: Do not know how to soft promote this operator's result! [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_gs void @main(ptr addrspace(1) %v0) {
entry:
  %extractvalue = extractvalue { bfloat, i8 } zeroinitializer, 1
  store i8 %extractvalue, ptr addrspace(1) %v0, align 1
  ret void
}
