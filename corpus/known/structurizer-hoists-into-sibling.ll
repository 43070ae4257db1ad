; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x10000000000 memory=0x0
;   %s0 = 0
;   %s1 = 20
;   %v0 = 0.0
;   %v1 = -1.5

; LLVM 22: the fabs of the switch's default is hoisted to one of that block's two predecessors (LeafBlock). On
; the other path (s1 = 20) v2 keeps 0.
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
