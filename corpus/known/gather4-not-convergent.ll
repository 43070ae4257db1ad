; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x40 memory=0x0
;   %v0 = 4*2, 3, 5, 1*2, 2, 7, 6*2, 5, 2, 7*2, 5, 3, 2, 5, 3, 6, 0, 1, 7, 5*2, 7*2, 5, 7, 0, 3, 6

; A gather that takes derivatives is not convergent, as the samples have been since LLVM 20. It is sunk out of a loop
; that the lanes of a quad leave at different times, and then sees coordinates from different iterations.
; pass: licm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi float [ 0.0, %entry ], [ 2.0, %bb1 ]
  %phi.1 = phi i32 [ %v0, %entry ], [ %add, %bb1 ]
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.cl.2d.v4f32.f32(i32 4, float 0.0, float %phi, float %phi, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 true, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.gather4, i32 0
  %add = add i32 %phi.1, -1
  %icmp = icmp eq i32 %add, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret float %extractelement
}

declare <4 x float> @llvm.amdgcn.image.gather4.cl.2d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
