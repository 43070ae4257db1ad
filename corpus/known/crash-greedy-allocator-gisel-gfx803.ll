; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O2 -global-isel %s -o -

; Under a limit of 40 SGPRs, the greedy allocator faults on a loop over a divergent sampler.
; pass: greedy
; releases: bad 22-24; good none
; says: fault [Greedy Register Allocator] | fault [Verify generated machine code]
; found by: wavefuzz
; shows: signal

define amdgpu_ps void @main(<8 x i32> inreg %s0, ptr addrspace(1) %v0, <4 x i32> %v1) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="40" {
entry:
  call void @llvm.amdgcn.init.exec(i64 4286644095)
  call void @llvm.amdgcn.raw.buffer.store.i8(i8 0, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  %image.getlod = call <4 x float> @llvm.amdgcn.image.getlod.1darray.v4f32.f32(i32 15, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> %v1, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.getlod, i32 0
  call void @llvm.amdgcn.raw.buffer.store.f32(float %extractelement, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> <i32 1, i32 1, i32 1, i32 1>, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  store <8 x i32> %s0, ptr addrspace(1) %v0, align 16
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.raw.buffer.store.i8(i8, <4 x i32>, i32, i32, i32)
declare <4 x float> @llvm.amdgcn.image.getlod.1darray.v4f32.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)
