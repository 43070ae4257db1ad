; Each channel of an image store is work of its own. One that the shader leaves undefined is none.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1030 | FileCheck %s
; CHECK: pass
; CHECK: exercised 7 of 7 instructions

define amdgpu_ps float @main(<8 x i32> inreg %image, i32 %x, float %r, float %g, float %b) {
  %one = insertelement <4 x float> poison, float %r, i32 0
  %two = insertelement <4 x float> %one, float %g, i32 1
  %three = insertelement <4 x float> %two, float %b, i32 2
  call void @llvm.amdgcn.image.store.1d.v4f32.i32(<4 x float> %three, i32 15, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %next = add i32 %x, 1
  %mixed = xor i32 %next, %x
  %result = bitcast i32 %mixed to float
  ret float %result
}
