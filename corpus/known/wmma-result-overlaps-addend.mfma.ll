; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -global-isel %s -o -

; An MFMA on gfx90a gets v[2:33] and v[0:31]. Likely the cause is the same.
; releases: bad 24; good none; unchecked 22-23
; shows: matrix-overlap

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1, i32 %s2, ptr addrspace(1) %s3, ptr addrspace(1) %s4, ptr addrspace(1) %s5) {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %mul = mul i32 %workitem.id.x, 16
  %address = getelementptr i32, ptr addrspace(1) %s3, i32 %mul
  %inttoptr = inttoptr i32 256 to ptr addrspace(3)
  %mul.1 = mul i32 %workitem.id.x, 16
  %address.1 = getelementptr i32, ptr addrspace(3) %inttoptr, i32 %mul.1
  %address.2 = getelementptr i32, ptr addrspace(1) %s0, i32 128
  %address.3 = getelementptr i32, ptr addrspace(1) %address.2, i32 %workitem.id.x
  %load = load float, ptr addrspace(1) %address.3, align 4
  %call = call float @callee1(float 0x4000F532A0000000, float %load, i32 %s1, i32 %s2, ptr addrspace(1) %address) convergent
  %xor = xor i32 %s1, %s2
  %sub = sub i32 %xor, 2147483646
  %lerp = call i32 @llvm.amdgcn.lerp(i32 %xor, i32 %sub, i32 6)
  %mul.2 = mul i32 %xor, %lerp
  store i32 %mul.2, ptr addrspace(3) %address.1, align 4
  %add = add i32 %workitem.id.x, 128
  %address.4 = getelementptr float, ptr addrspace(1) %s4, i32 %add
  %load.1 = load float, ptr addrspace(1) %address.4, align 4
  %address.5 = getelementptr float, ptr addrspace(1) %s5, i32 %workitem.id.x
  %load.2 = load float, ptr addrspace(1) %address.5, align 4
  %mfma.f32.32x32x1f32 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %load.1, float %load.2, <32 x float> <float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0, float 2.0>, i32 0, i32 0, i32 0)
  %load.3 = load float, ptr addrspace(1) %s4, align 4
  %load.4 = load float, ptr addrspace(1) %s5, align 4
  %mfma.f32.32x32x1f32.1 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %load.3, float %load.4, <32 x float> %mfma.f32.32x32x1f32, i32 0, i32 0, i32 5)
  %shufflevector = shufflevector <32 x float> %mfma.f32.32x32x1f32.1, <32 x float> undef, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  store <16 x float> %shufflevector, ptr addrspace(1) %address, align 16
  %fmul = fmul <32 x float> %mfma.f32.32x32x1f32, <float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0, float -1.0>
  %load.5 = load float, ptr addrspace(1) %s4, align 4
  %load.6 = load float, ptr addrspace(1) %s5, align 4
  %mfma.f32.32x32x1f32.2 = call <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float %load.5, float %load.6, <32 x float> %fmul, i32 1, i32 0, i32 0)
  %extractelement = extractelement <32 x float> %mfma.f32.32x32x1f32.2, i32 25
  %address.6 = getelementptr i32, ptr addrspace(1) %address, i32 5120
  store float %call, ptr addrspace(1) %address.6, align 4
  %address.7 = getelementptr i32, ptr addrspace(1) %address, i32 5123
  store float %extractelement, ptr addrspace(1) %address.7, align 4
  ret void
}

declare float @callee1(float %v0, float %v1, i32 %v2, i32 %v3, ptr addrspace(1) %v4) noinline convergent strictfp

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.lerp(i32, i32, i32)
declare <32 x float> @llvm.amdgcn.mfma.f32.32x32x1f32(float, float, <32 x float>, i32, i32, i32)
