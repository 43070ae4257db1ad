; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x10 memory=0x0
;   %v0 = 4

; A switch with two cases, in a callable function.
; releases: bad 22; good 23-24
; shows: miscompile

define float @main(i32 %v0) {
entry:
  switch i32 %v0, label %bb1 [
    i32 1, label %bb3
    i32 4, label %bb2
  ]

bb1:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %phi = phi i32 [ 0, %entry ], [ %v0, %bb1 ], [ 1, %bb2 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
