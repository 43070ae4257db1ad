; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdpal -mcpu=gfx90a -O3 %s -o -

; Half of the shader's 128 vector registers are set aside as AGPRs, yet the MFMAs are selected in their VGPR form. The
; result and the addend of the first need all 64 VGPRs, and the allocator gives up. The function has no limit of its
; own, and compiles with -amdgpu-mfma-vgpr-form=0 or with "amdgpu-agpr-alloc"="0".
; pass: greedy
; releases: bad 24; good 22-23
; says: ran out of registers during register allocation
; found by: wavefuzz
; shows: compiler-error

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, ptr addrspace(7) inreg %s2, ptr addrspace(1) %v0)  {
entry:
  %mfma.f32.32x32x4f16 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> zeroinitializer, <4 x half> zeroinitializer, <32 x float> <float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0>, i32 0, i32 0, i32 2)
  %shufflevector = shufflevector <32 x float> %mfma.f32.32x32x4f16, <32 x float> zeroinitializer, <16 x i32> <i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>
  store <16 x float> %shufflevector, ptr addrspace(1) %s1, align 16
  store <4 x i32> zeroinitializer, ptr addrspace(7) %s2, align 16
  %mfma.f32.32x32x4f16.1 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half> zeroinitializer, <4 x half> zeroinitializer, <32 x float> <float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0>, i32 0, i32 0, i32 1)
  store <32 x float> %mfma.f32.32x32x4f16.1, ptr addrspace(1) %v0, align 128
  ret void
}

declare <32 x float> @llvm.amdgcn.mfma.f32.32x32x4f16(<4 x half>, <4 x half>, <32 x float>, i32, i32, i32)
