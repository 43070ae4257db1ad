; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -O2 %s -o -

; Type legalisation does not know how to promote an operand. Likely the vector is widened to four elements,
; and the node that joins or splits it has no rule for elements that are themselves promoted.
; pass: amdgpu-isel
; releases: bad 12, 17-24; good none
; says: Do not know how to promote this operator's operand! [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %trunc = trunc i32 %s1 to i24
  %insertelement = insertelement <3 x i24> zeroinitializer, i24 %trunc, i32 0
  %zext = zext <3 x i24> %insertelement to <3 x i32>
  store <3 x i32> %zext, ptr addrspace(1) %s0, align 16
  ret void
}
