; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 0, 1

; The value is an amdgcn.icmp.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs float @main(i32 %v0) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %icmp = call i32 @llvm.amdgcn.icmp.i32.i32(i32 0, i32 1, i32 36)
  %add = add i32 %phi, 1
  %icmp.1 = icmp eq i32 %add, %v0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  %bitcast = bitcast i32 %icmp to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.icmp.i32.i32(i32, i32, i32)
