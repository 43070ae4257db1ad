; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -

; init.exec.from.input is expanded after coalescing, as if its input were still a register of its own with one
; definition. When the input also feeds a phi, s_bfe_u32 s2, s2, 0x70000 reads s2 before s_mov_b32 s2, s0 sets
; it, so EXEC comes from junk.
; pass: si-wqm
; releases: bad 19-24; good 7-18
; says: fault [Verify generated machine code]
; found by: wavefuzz
; shows: miscompile machine-verifier

define amdgpu_cs float @main(i32 inreg %counts, i32 inreg %a, i32 %v) {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %counts, i32 0)
  %c = icmp ugt i32 %a, 5
  br i1 %c, label %then, label %join
then:
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  br label %join
join:
  %r = phi i32 [ %counts, %entry ], [ %first, %then ]
  %f = bitcast i32 %r to float
  ret float %f
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
