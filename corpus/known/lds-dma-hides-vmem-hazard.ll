; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-amd-amdhsa -mcpu=gfx1010 -O3 %s -o -

; A scalar load overwrites the descriptor of a pending buffer load. The load into LDS between them counts as a VALU,
; which would end the hazard. That cause is inferred.
; pass: post-RA-hazard-rec
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: vmem-to-scalar-write

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(1) %s1, ptr addrspace(4) %s2, ptr addrspace(3) %s3) {
entry:
  %struct.buffer.load = call float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32> zeroinitializer, i32 0, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %s0, ptr addrspace(3) %s3, i32 4, i32 0, i32 0)
  store i32 0, ptr addrspace(1) %s1, align 4
  %load = load ptr addrspace(8), ptr addrspace(4) %s2, align 4
  %struct.ptr.buffer.atomic.fmax = call float @llvm.amdgcn.struct.ptr.buffer.atomic.fmax.f32(float 0.0, ptr addrspace(8) %load, i32 0, i32 0, i32 0, i32 0)
  store float %struct.buffer.load, ptr addrspace(1) %s1, align 4
  ret void
}

declare float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
declare float @llvm.amdgcn.struct.ptr.buffer.atomic.fmax.f32(float, ptr addrspace(8), i32, i32, i32, i32)
