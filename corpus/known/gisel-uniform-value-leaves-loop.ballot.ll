; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 1, 0
;   %v1 = 0x60000000, 0x60000008

; The value is a ballot, whose store is sunk out of the loop.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %ballot, ptr addrspace(1) %v1, align 8
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)
