; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 4
;   %v1 = 0

; bb2 branches to two entries of an irreducible cycle. Only its edge to the header goes through irr.guard, yet the
; value of %phi on the other edge moves there too. So bb1 subtracts from the first value on each trip, and the loop
; never ends. If such a phi has a further value, the pass leaves invalid IR.
; pass: fix-irreducible
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 %v0, i32 %v1) {
entry:
  %c = icmp eq i32 %v1, 0
  br i1 %c, label %bb1, label %bb4
bb1:
  %phi = phi i32 [ %v0, %entry ], [ %phi.1, %bb2 ]
  %add = add i32 %phi, -1
  br label %bb2
bb2:
  %phi.1 = phi i32 [ %add, %bb1 ], [ %phi.2, %bb4 ]
  %icmp = icmp ne i32 %phi.1, 0
  br i1 %icmp, label %bb1, label %bb4
bb4:
  %phi.2 = phi i32 [ %v0, %entry ], [ %phi.1, %bb2 ]
  %icmp.1 = icmp ne i32 %phi.2, 0
  br i1 %icmp.1, label %bb2, label %bb3
bb3:
  ret float 0.0
}
