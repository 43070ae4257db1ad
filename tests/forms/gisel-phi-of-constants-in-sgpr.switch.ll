; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx950 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 7

; After a switch.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) {
entry:
  switch i32 %v0, label %bb2 [
    i32 0, label %bb1
  ]

bb1:
  br label %bb2

bb2:
  %phi = phi float [ 0.0, %entry ], [ 1.0, %bb1 ]
  ret float %phi
}
