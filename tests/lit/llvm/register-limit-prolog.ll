; The arguments leave no SGPR for the offset of scratch, under the shader's own limit. That is no finding.
; REQUIRES: llvm-24
; RUN: %exits 2 wavefuzz check %s --backend llvm-24 -mcpu=gfx908 2>&1 | FileCheck %s
; CHECK: does not fit its own limit on registers

define amdgpu_ps void @main(<8 x i32> inreg %s0, <8 x i32> inreg %s1, <4 x i32> inreg %s2, i32 inreg %s3, <4 x i32> inreg %s4, ptr addrspace(1) inreg %s5, i32 inreg %s6, i32 inreg %s7, ptr addrspace(8) inreg %s8) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="40" {
entry:
  call void @llvm.amdgcn.image.store.2darray.v4f32.i32(<4 x float> zeroinitializer, i32 15, i32 0, i32 0, i32 0, <8 x i32> %s0, i32 0, i32 0)
  %image.sample = call { <4 x float>, i32 } @llvm.amdgcn.image.sample.c.lz.1d.sl_v4f32i32s.f32(i32 15, float 0.0, float 0.0, <8 x i32> %s1, <4 x i32> %s2, i1 true, i32 1, i32 2)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.sample, 1
  call void @llvm.amdgcn.struct.ptr.buffer.store.f32(float 0.0, ptr addrspace(8) %s8, i32 0, i32 0, i32 %s3, i32 0)
  %icmp = icmp eq i32 %s3, %extractvalue
  %select = select i1 %icmp, i32 0, i32 0
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %select, <4 x i32> %s4, i32 0, i32 0, i32 0)
  store <8 x i32> zeroinitializer, ptr addrspace(1) %s5, align 16
  ret void
}

declare void @llvm.amdgcn.image.store.2darray.v4f32.i32(<4 x float>, i32, i32, i32, i32, <8 x i32>, i32, i32)
declare { <4 x float>, i32 } @llvm.amdgcn.image.sample.c.lz.1d.sl_v4f32i32s.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.struct.ptr.buffer.store.f32(float, ptr addrspace(8), i32, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
