; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 0, 1
;   %v1 = 0

; Two nested loops share a header, so an i1 phi of that header gets no LCSSA phi where it leaves the inner loop.
; s_and_not1_b64 writes its next value, false, also in the lanes that leave. If another lane takes one more trip,
; that becomes their value of the phi, which the final v_cndmask_b32 reads.
; pass: si-i1-copies
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 %v0, i32 %v1) {
entry:
  %icmp.1 = icmp eq i32 %v1, 0
  br label %bb1
bb1:
  %phi = phi i1 [ true, %entry ], [ false, %bb1 ], [ false, %bb3 ]
  %phi.1 = phi i32 [ 0, %entry ], [ %add, %bb1 ], [ %add, %bb3 ]
  %add = add i32 %phi.1, 1
  %icmp = icmp eq i32 %add, %v0
  %and = and i1 %phi, %icmp
  br i1 %and, label %bb1, label %bb2
bb2:
  br i1 %icmp.1, label %bb4, label %bb3
bb3:
  br i1 %icmp, label %bb1, label %bb3
bb4:
  %sext = sext i1 %phi to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}
