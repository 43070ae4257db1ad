; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %s0 = 0
;   %s1 = 31
;   %v0 = 2
;   %s2 = 0

; With a truncation.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0, i32 inreg %s1, i64 %v0, i32 inreg %s2) {
entry:
  switch i32 %s1, label %bb1 [
    i32 0, label %bb3
    i32 1, label %bb2
  ]

bb1:
  %trunc = trunc i64 %v0 to i32
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi i32 [ %trunc, %bb1 ], [ %s2, %bb2 ], [ %s1, %bb3 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
