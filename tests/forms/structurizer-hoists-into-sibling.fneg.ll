; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0.0
;   %s2 = 388
;   %s3 = 0.0

; With fneg.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, float inreg %s1, i32 inreg %s2, float inreg %s3) "InitialPSInputAddr"="65535" {
entry:
  switch i32 %s2, label %bb1 [
    i32 0, label %bb2
    i32 1, label %bb3
  ]

bb1:
  %fneg = fneg float %s1
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi float [ %fneg, %bb1 ], [ %s3, %bb2 ], [ %s1, %bb3 ]
  ret float %phi
}
