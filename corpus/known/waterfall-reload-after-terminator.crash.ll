; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -mattr=+wavefrontsize64 -O1 -global-isel %s -o -

; Without the machine verifier, llc faults later.
; releases: bad 24; good none; other 23; unchecked 22
; says: fault [Post-RA pseudo instruction expansion pass]
; shows: signal

define amdgpu_ps void @main(ptr addrspace(4) inreg %s0, ptr addrspace(1) inreg %s1, <8 x i32> inreg %s2, ptr addrspace(1) %v0, <4 x i32> %v1, ptr addrspace(1) %v2) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="48" {
entry:
  %load = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %load.1 = load <8 x i32>, ptr addrspace(4) %s0, align 4
  %image.sample = call float @llvm.amdgcn.image.sample.b.2darray.f32.f32.f32(i32 4, float 0.0, float 0.0, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> %v1, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %image.sample, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  store <2 x i32> zeroinitializer, ptr addrspace(1) %v0, align 8
  store <4 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 1024
  store <8 x i32> %load, ptr addrspace(1) %address, align 16
  store <8 x i32> %load.1, ptr addrspace(1) %s1, align 16
  %address.1 = getelementptr i32, ptr addrspace(1) %v0, i32 2048
  store <8 x i32> %s2, ptr addrspace(1) %address.1, align 16
  %load.2 = load <8 x i32>, ptr addrspace(4) %s0, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v2, align 32
  ret void
}

declare float @llvm.amdgcn.image.sample.b.2darray.f32.f32.f32(i32, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
