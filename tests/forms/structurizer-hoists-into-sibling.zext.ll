; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 3
;   %s1 = 3
;   %s2 = 0

; With an extension.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs float @main(i16 inreg %s0, i32 inreg %s1, i32 inreg %s2) {
entry:
  switch i32 %s1, label %bb1 [
    i32 1, label %bb2
    i32 0, label %bb3
  ]

bb1:
  %zext = zext i16 %s0 to i32
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi i32 [ %zext, %bb1 ], [ %s2, %bb2 ], [ 0, %bb3 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
