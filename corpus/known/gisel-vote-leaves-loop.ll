; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -

; The result of wqm.vote on a uniform condition is used after a uniform loop. GlobalISel stops with a fatal
; cannot-select error on the 1-bit G_PHI at the loop exit; SelectionDAG in 22 compiles the same IR.
; releases: bad 12-22; good 11; unchecked 23-24
; shows: fatal-error

declare i1 @llvm.amdgcn.wqm.vote(i1)

define amdgpu_ps float @main(i32 inreg %s, i32 inreg %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %k = icmp ult i32 %s, %i
  %w = call i1 @llvm.amdgcn.wqm.vote(i1 %k)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %f = select i1 %w, float 1.0, float 2.0
  ret float %f
}
