; REQUIRES: llvm-22, llvm-24
; With more than 256 VGPRs live, LLVM 22 puts s_set_vgpr_msb where gfx1250 drops it. The code of LLVM 24 is right.
; RUN: %exits 1 wavefuzz check %s -mcpu=gfx1250 -mtriple=amdgcn-amd-amdhsa --backend llvm-22 | FileCheck %s
; RUN: wavefuzz check %s -mcpu=gfx1250 -mtriple=amdgcn-amd-amdhsa --backend llvm-24
; CHECK: [setreg-vgpr-msb]
; CHECK: v_mul_f32_e32 v{{[0-9]+}}, {{.*}} /* v2{{[5-9][0-9]}}

define amdgpu_kernel void @main(ptr addrspace(1) %p, i32 %mode) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %q = getelementptr <32 x float>, ptr addrspace(1) %p, i32 %id
  %v0 = load volatile <32 x float>, ptr addrspace(1) %q
  %v1 = load volatile <32 x float>, ptr addrspace(1) %q
  %v2 = load volatile <32 x float>, ptr addrspace(1) %q
  %v3 = load volatile <32 x float>, ptr addrspace(1) %q
  %v4 = load volatile <32 x float>, ptr addrspace(1) %q
  %v5 = load volatile <32 x float>, ptr addrspace(1) %q
  %v6 = load volatile <32 x float>, ptr addrspace(1) %q
  %v7 = load volatile <32 x float>, ptr addrspace(1) %q
  %v8 = load volatile <32 x float>, ptr addrspace(1) %q
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %e = extractelement <32 x float> %v8, i32 31
  %m = fmul float %e, %e
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.setreg(i32 30721, i32 240)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %m2 = fmul float %m, %m
  %w = insertelement <32 x float> %v8, float %m2, i32 31
  call void @llvm.amdgcn.sched.barrier(i32 0)
  store volatile <32 x float> %v0, ptr addrspace(1) %q
  store volatile <32 x float> %v1, ptr addrspace(1) %q
  store volatile <32 x float> %v2, ptr addrspace(1) %q
  store volatile <32 x float> %v3, ptr addrspace(1) %q
  store volatile <32 x float> %v4, ptr addrspace(1) %q
  store volatile <32 x float> %v5, ptr addrspace(1) %q
  store volatile <32 x float> %v6, ptr addrspace(1) %q
  store volatile <32 x float> %v7, ptr addrspace(1) %q
  store volatile <32 x float> %w, ptr addrspace(1) %q
  ret void
}
attributes #0 = { "amdgpu-flat-work-group-size"="32,32" }
