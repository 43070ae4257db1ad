; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; A WMMA whose sum is still needed becomes the three-address form, and the sum's live range ends at the early-clobber
; slot.
; pass: twoaddressinstruction
; releases: bad 24; good 22-23
; says: Live segment ending at early clobber slot must be redefined by an EC def in the same instruction [Two-Address instruction pass]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs float @main(ptr addrspace(1) %v0) denormal_fpenv(float: preservesign) {
entry:
  %wmma.f32.16x16x16.bf16 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16> zeroinitializer, <16 x i16> zeroinitializer, <8 x float> zeroinitializer)
  %wmma.f32.16x16x16.bf16.1 = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16> zeroinitializer, <16 x i16> zeroinitializer, <8 x float> %wmma.f32.16x16x16.bf16)
  store <8 x float> %wmma.f32.16x16x16.bf16.1, ptr addrspace(1) %v0, align 16
  %extractelement = extractelement <8 x float> %wmma.f32.16x16x16.bf16, i32 0
  ret float %extractelement
}

declare <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v16i16(<16 x i16>, <16 x i16>, <8 x float>)
