; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -

; readlane, readfirstlane and writelane take 16-bit types, but have no rule for them on chips where those
; types are not legal.
; pass: amdgpu-isel
; releases: bad 19-24; good none
; says: Do not know how to promote this operator! [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_cs void @main(i16 %v0, ptr addrspace(1) %v1) {
entry:
  %readlane = call i16 @llvm.amdgcn.readlane.i16(i16 %v0, i32 0)
  store i16 %readlane, ptr addrspace(1) %v1, align 2
  ret void
}

declare i16 @llvm.amdgcn.readlane.i16(i16, i32)
