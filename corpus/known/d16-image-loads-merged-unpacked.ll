; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-amd-amdpal -mcpu=gfx900 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0xd0fffff980

; Two d16 image instructions of one channel each become one with both channels. The hardware packs them into v6,
; but the second is taken from v7.
; pass: si-load-store-opt
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile does-not-assemble

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %image.sample = call <4 x half> @llvm.amdgcn.image.sample.1darray.v4f16.f32(i32 2, float 0x4025367480000000, float 6.25, <8 x i32> <i32 101179398, i32 -2147483648, i32 32512, i32 -26558484, i32 0, i32 -163, i32 2147483647, i32 0>, <4 x i32> <i32 127, i32 25, i32 12, i32 3>, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x half> %image.sample, i32 0
  %image.sample.1 = call half @llvm.amdgcn.image.sample.1darray.f16.f32(i32 8, float 0x4025367480000000, float 6.25, <8 x i32> <i32 101179398, i32 -2147483648, i32 32512, i32 -26558484, i32 0, i32 -163, i32 2147483647, i32 0>, <4 x i32> <i32 127, i32 25, i32 12, i32 3>, i1 false, i32 0, i32 0)
  %insertelement = insertelement <4 x half> zeroinitializer, half %image.sample.1, i32 0
  call void @llvm.amdgcn.image.store.mip.1darray.v4f16.i32(<4 x half> %insertelement, i32 15, i32 0, i32 0, i32 0, <8 x i32> zeroinitializer, i32 0, i32 0)
  store half %extractelement, ptr addrspace(1) %v0, align 2
  ret void
}

declare <4 x half> @llvm.amdgcn.image.sample.1darray.v4f16.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare half @llvm.amdgcn.image.sample.1darray.f16.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.image.store.mip.1darray.v4f16.i32(<4 x half>, i32, i32, i32, i32, <8 x i32>, i32, i32)
