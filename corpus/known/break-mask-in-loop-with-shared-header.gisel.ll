; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0xa memory=0x0
;   %v0 = 1
;   %v1 = 0*3, 1

; The same under GlobalISel.
; pass: si-annotate-control-flow
; releases: bad 23-24; good none; other 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ], [ %add.1, %bb2 ]
  %icmp = icmp ne i32 %v0, 0
  %add = add i32 %phi, 1
  %icmp.1 = icmp sle i32 %add, %v1
  %and = and i1 %icmp, %icmp.1
  br i1 %and, label %bb1, label %bb2

bb2:
  %add.1 = add i32 %phi, 1
  %icmp.2 = icmp sle i32 %add.1, %v1
  br i1 %icmp.2, label %bb1, label %bb3

bb3:
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
