; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O2 %s -o -

; The result of a WMMA is given v[1:8] and its addend v[0:7]. The machine verifier objects to the live range of the
; addend as soon as the three-address form is made.
; pass: twoaddressinstruction
; releases: bad 24; good none; unchecked 22-23
; says: Live segment ending at early clobber slot must be redefined by an EC def in the same instruction [Two-Address instruction pass]
; found by: wavefuzz
; shows: matrix-overlap machine-verifier

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(1) %s1, i32 %s2) {
entry:
  %call = call float @callee1() convergent
  %wmma.f32.16x16x16.bf16 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, <16 x i16> zeroinitializer, <8 x float> zeroinitializer)
  %wmma.f32.16x16x16.bf16.1 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16> zeroinitializer, <16 x i16> zeroinitializer, <8 x float> %wmma.f32.16x16x16.bf16)
  store <8 x float> %wmma.f32.16x16x16.bf16.1, ptr addrspace(1) %s0, align 16
  %extractelement = extractelement <8 x float> %wmma.f32.16x16x16.bf16, i32 0
  br label %bb1

bb1:
  %icmp = icmp ne i32 %s2, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store float %extractelement, ptr addrspace(1) %s1, align 4
  ret void
}

declare float @callee1()

declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16>, <16 x i16>, <8 x float>)
