; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x30 memory=0x0
;   %v0 = 6*5, 1

; The value is a ballot.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ %v0, %entry ], [ %add, %bb1 ]
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %add = add i32 %phi, -1
  %icmp = icmp eq i32 %add, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %bitcast = bitcast i32 %ballot to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
