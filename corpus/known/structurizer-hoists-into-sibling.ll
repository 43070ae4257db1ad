; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x10000000000 memory=0x0
;   %s0 = 0
;   %s1 = 20
;   %v0 = 0.0
;   %v1 = -1.5

; The fabs of the switch's default costs nothing, so it is hoisted and put into a Flow phi, but for only one
; of the two ways into its block. On the other (s1 = 20) the phi holds the value of another case.
; pass: structurizecfg
; releases: bad 22; good 7-21, 23-24
; upstream: https://github.com/llvm/llvm-project/pull/183792
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, i32 inreg %s1, float %v0, float %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  switch i32 %s1, label %bb1 [
    i32 1, label %bb2
    i32 0, label %bb3
  ]

bb1:
  %fabs = call float @llvm.fabs.f32(float %v1)
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi float [ %fabs, %bb1 ], [ 0.0, %bb2 ], [ %v0, %bb3 ]
  ret float %phi
}

declare float @llvm.fabs.f32(float)
