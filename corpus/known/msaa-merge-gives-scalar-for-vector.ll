; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O2 %s -o -

; Loads of one channel are merged into an image.msaa.load, and each is replaced by an element of that, though its
; type is a vector. The IR is then invalid: llc crashes, or stores a register that nothing wrote.
; pass: amdgpu-image-intrinsic-opt
; releases: bad 22-24; good none
; says: signal 8 (Floating point exception) [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: signal

define amdgpu_ps <2 x float> @main(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %a = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 8, i32 %x, i32 %y, i32 3, <8 x i32> %image, i32 0, i32 0)
  %b = call <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32 8, i32 %x, i32 %y, i32 2, <8 x i32> %image, i32 0, i32 0)
  %r = shufflevector <4 x float> %a, <4 x float> %b, <2 x i32> <i32 0, i32 4>
  ret <2 x float> %r
}

declare <4 x float> @llvm.amdgcn.image.load.2dmsaa.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
