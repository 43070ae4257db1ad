; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -

; The copy of EXEC even comes after its first use, so the register allocator or the machine verifier faults.
; releases: bad 22-24; good none
; says: fault [Greedy Register Allocator] | fault [Verify generated machine code]
; shows: signal machine-verifier

define amdgpu_ps void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, <8 x i32> inreg %s3, float %v0, ptr addrspace(1) %v1, <4 x i32> %v2) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="48" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s1, i32 16)
  call void @llvm.amdgcn.raw.buffer.store.v4f32(<4 x float> zeroinitializer, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, i32 0, i32 0, i32 0)
  store <4 x float> zeroinitializer, ptr addrspace(1) %v1, align 16
  %image.gather4 = call <4 x float> @llvm.amdgcn.image.gather4.l.2darray.v4f32.f32(i32 1, float 0.0, float %v0, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> %v2, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.gather4, i32 0
  %image.sample = call { <4 x float>, i32 } @llvm.amdgcn.image.sample.c.cl.o.cube.sl_v4f32i32s.f32(i32 1, i32 0, float 0.0, float %extractelement, float 0.0, float 0.0, float 0.0, <8 x i32> %s3, <4 x i32> zeroinitializer, i1 false, i32 1, i32 1)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.sample, 1
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %s2, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, i32 0, i32 0, i32 0)
  store i32 0, ptr addrspace(1) %v1, align 4
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %extractvalue, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  ret void
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4f32(<4 x float>, <4 x i32>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.image.gather4.l.2darray.v4f32.f32(i32, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare { <4 x float>, i32 } @llvm.amdgcn.image.sample.c.cl.o.cube.sl_v4f32i32s.f32(i32, i32, float, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
