; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %v0 = 0
;   %v1 = 1

; A comparison reads two VGPRs that were just written on either side of a change of EXEC, with no wait. The
; path between them passes the header of a loop twice.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: partial-forward

define amdgpu_ps float @main(i32 %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ %v0, %entry ], [ %phi.2, %bb3 ]
  br label %bb2

bb2:
  %phi.1 = phi i32 [ %v0, %bb1 ], [ 0, %bb2 ]
  %phi.2 = phi i32 [ 0, %bb1 ], [ %v1, %bb2 ]
  %icmp = icmp eq i32 %v1, %v0
  br i1 %icmp, label %bb2, label %bb3

bb3:
  %icmp.1 = icmp eq i32 %phi, %phi.1
  %icmp.2 = icmp ne i32 %v0, 0
  br i1 %icmp.2, label %bb1, label %bb4

bb4:
  %select = select i1 %icmp.1, i32 0, i32 1
  %bitcast = bitcast i32 %select to float
  ret float %bitcast
}
