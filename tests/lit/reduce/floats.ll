; A finding among a matrix product, bfloats and constrained operations shrinks to the operation at fault.

; REQUIRES: llvm-22
; RUN: wavefuzz reduce %s -o %t.ll --backend llvm-22 -mcpu=gfx950
; RUN: FileCheck %s --implicit-check-not=mfma --implicit-check-not=constrained --implicit-check-not=rounding < %t.ll
; RUN: %exits 1 wavefuzz check %t.ll --backend llvm-22 --no-known

; CHECK:      {{^}}entry:
; CHECK-NEXT:   call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(

define amdgpu_cs void @main(<8 x bfloat> %a, <8 x bfloat> %b, float %x, i32 %old, ptr addrspace(1) %out) {
entry:
  %scaled = fmul <8 x bfloat> %a, splat (bfloat 2.0)
  %sums = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %scaled, <8 x bfloat> %b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %sum = extractelement <4 x float> %sums, i32 1
  %up = call amdgpu_gfx float @add_upward(float %sum, float 1.0)
  %narrow = fptrunc float %up to bfloat
  %pair = insertelement <2 x bfloat> zeroinitializer, bfloat %narrow, i32 0
  %packed = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.bf16(i32 %old, <2 x bfloat> %pair, i32 0, float 1.0, i32 1)
  store i32 %packed, ptr addrspace(1) %out, align 4
  ret void
}

define internal amdgpu_gfx float @add_upward(float %x, float %y) noinline strictfp {
entry:
  call void @llvm.set.rounding(i32 2)
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 1)
  ret float %sum
}
