; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0

; The header of an irreducible cycle branches to itself. Its phi moves to irr.guard, where it takes itself on that
; edge in place of %add. So the result of s_add_i32 is lost, and the loop never ends.
; pass: fix-irreducible
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0) {
entry:
  %c = icmp ne i32 %s0, 0
  br i1 %c, label %bb1, label %bb2
bb1:
  br label %bb2
bb2:
  %phi = phi i32 [ 1, %entry ], [ 0, %bb1 ], [ %add, %bb2 ]
  %add = add i32 %phi, -1
  %icmp = icmp eq i32 %add, 0
  br i1 %icmp, label %bb2, label %bb3
bb3:
  br i1 %c, label %bb1, label %bb4
bb4:
  ret float 0.0
}
