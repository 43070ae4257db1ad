; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: exec=0x300000000000000 memory=0x0
;   %v0 = 0x40048f55b0*57, 0x40048f55b4
;   %v1 = 1*57, 0
;   %v2 = 0x40048f55a0

; The scalar value is a counter that passes through readfirstlane.
; releases: bad 22; good 23-24
; shows: miscompile

define void @main(ptr addrspace(1) %v0, i32 %v1, ptr addrspace(1) %v2) {
entry:
  %icmp = icmp ne i32 %v1, 0
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add.1, %bb1 ]
  %trunc = trunc i32 %phi to i16
  %add = add i16 %trunc, 1
  %zext = zext i16 %add to i32
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %phi)
  %add.1 = add i32 %readfirstlane, 1
  %icmp.1 = icmp ne i32 %add.1, 3
  %and = and i1 %icmp.1, %icmp
  br i1 %and, label %bb1, label %bb2

bb2:
  store i16 %trunc, ptr addrspace(1) %v0, align 2
  store i32 %zext, ptr addrspace(1) %v2, align 4
  ret void
}

declare i32 @llvm.amdgcn.readfirstlane(i32)
