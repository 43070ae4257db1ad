; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O1 %s -o -

; Likely the same cause, around a loop.
; releases: bad 22-24; good none
; shows: valu-sgpr-vmem

define void @main(i32 %v0) {
entry:
  %icmp = icmp ne i32 0, 0
  br label %bb1

bb1:
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %v0)
  br label %bb2

bb2:
  br i1 %icmp, label %bb3, label %bb4

bb3:
  call void @llvm.amdgcn.sched.barrier(i32 2)
  br label %bb4

bb4:
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 0, <4 x i32> zeroinitializer, i32 0, i32 %readfirstlane, i32 0)
  %icmp.1 = icmp ne i32 0, 0
  br i1 %icmp.1, label %bb1, label %bb5

bb5:
  ret void
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
declare void @llvm.amdgcn.sched.barrier(i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
