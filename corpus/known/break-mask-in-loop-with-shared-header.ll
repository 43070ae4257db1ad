; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 0x8db7ebcb, 0x67a47680
;   %v1 = 1

; Two nested loops share a header, so LoopInfo sees one. The if.break of the outer loop is put beside its compare,
; in the inner loop, where each trip overwrites it. s_and_b64 s[4:5], exec, vcc then lacks the lanes that left the
; inner loop early, and they go round the outer loop again.
; pass: si-annotate-control-flow
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_hs float @main(i32 %v0, i32 %v1) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ %v0, %entry ], [ %lshr, %bb1 ], [ %lshr.1, %bb2 ]
  %icmp = icmp ne i32 %v1, 0
  %lshr = lshr i32 %phi, 1
  %icmp.1 = icmp ne i32 %lshr, 0
  %and = and i1 %icmp, %icmp.1
  br i1 %and, label %bb1, label %bb2

bb2:
  %lshr.1 = lshr i32 %phi, 1
  %icmp.2 = icmp ne i32 %lshr.1, 0
  br i1 %icmp.2, label %bb1, label %bb3

bb3:
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
