; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x2d2
;   %s0 = 0.0
;   %v0[0] = 0x924621f2
;   %v0[1] = 0xeb2dc864
;   %v0[2] = 24
;   %v0[3] = 0x210aebc5
;   %v0[4] = 6
;   %v0[5] = 13
;   %v0[6] = 0x7d8ad6d7
;   %v0[7] = 0x58245f5c
;   %v1 = 0.0
;   %v2 = 0x60000000+16*64

; One copy of s0 to v9 serves the store and a coordinate of the sample. It runs in exact mode, so the helper lanes
; lack that coordinate.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float inreg %s0, <8 x i32> %v0, float %v1, ptr addrspace(1) %v2) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.raw.buffer.store.f32(float %s0, <4 x i32> <i32 292489280, i32 1072, i32 2147483647, i32 163756>, i32 0, i32 0, i32 0)
  %image.sample = call { <4 x float>, i32 } @llvm.amdgcn.image.sample.1darray.sl_v4f32i32s.f32(i32 4, float %v1, float %s0, <8 x i32> %v0, <4 x i32> zeroinitializer, i1 false, i32 1, i32 0)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.sample, 0
  %extractelement = extractelement <4 x float> %extractvalue, i32 0
  %image.sample.1 = call <4 x float> @llvm.amdgcn.image.sample.3d.v4f32.f32(i32 3, float %v1, float %v1, float %extractelement, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  store <4 x float> %image.sample.1, ptr addrspace(1) %v2, align 16
  ret float 0.0
}

declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare { <4 x float>, i32 } @llvm.amdgcn.image.sample.1darray.sl_v4f32i32s.f32(i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.sample.3d.v4f32.f32(i32, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
