; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %v0 = 1
;   %v1 = 0
;   %v2 = 0, 3*2, 0, 3, 0, 3, 0, 3*3, 1, 0, 3, 0*2, 1*3, 3*3, 1, 3, 2, 3, 1, 0*2, 2, 3, 2*2, 3, 0, 1, 3*2,
;     1*2, 2, 3, 2, 3, 2, 3, 1, 2, 1*4, 2, 3, 2, 1, 3, 0, 1, 0, 1, 2, 0, 3

; A boolean that leaves a divergent loop is merged with s_or_b64 alone. It is taken to be masked by EXEC,
; which has lost lanes since the comparison, so lanes that go on looping leave their bit set.
; pass: ACO
; releases: Mesa bad 22, 26; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 %v0, i32 %v1, i32 %v2) {
entry:
  br label %bb2

bb1:
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v2
  br i1 %icmp, label %bb2, label %bb4

bb2:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  br label %bb3

bb3:
  %phi.1 = phi i32 [ 0, %bb2 ], [ %add.1, %bb3 ]
  %icmp.1 = icmp eq i32 %v1, %phi.1
  %icmp.2 = icmp ne i32 %v0, 0
  %and = and i1 %icmp.1, %icmp.2
  %add.1 = add i32 %phi.1, 1
  %icmp.3 = icmp eq i32 %add.1, %phi
  br i1 %icmp.3, label %bb3, label %bb1

bb4:
  %sext = sext i1 %and to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}
