define amdgpu_ps void @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %buffer, float %u, ptr addrspace(1) %p) {
  %scaled = fmul float %u, 3.0
  %texel = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %scaled, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %huge = fcmp ogt float %texel, 100.0
  %zero = zext i1 %huge to i32
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %at = shl i32 %lane, 2
  WRITE
  ret void
}
