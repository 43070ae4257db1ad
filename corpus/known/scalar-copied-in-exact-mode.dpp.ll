; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x20000000 memory=0x0
;   %s0 = 0
;   %s1 = 0x10016fac7fffffff00402cf00006a6c0
;   %s2 = 0
;   %s3 = 0x160000001e000000040000002e

; The copy is the source of a DPP move.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(8) inreg %s1, i32 inreg %s2, ptr addrspace(8) inreg %s3) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.struct.ptr.tbuffer.store.f32(float 256.0, ptr addrspace(8) %s3, i32 1, i32 %s2, i32 0, i32 7, i32 0)
  %mov.dpp = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %s2, i32 238, i32 15, i32 15, i1 true)
  %add = add i32 %mov.dpp, %s2
  %wqm = call i32 @llvm.amdgcn.wqm.i32(i32 %add)
  %image.load = call { <4 x float>, i32 } @llvm.amdgcn.image.load.cube.sl_v4f32i32s.i32(i32 14, i32 1, i32 %wqm, i32 %wqm, <8 x i32> zeroinitializer, i32 1, i32 0)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.load, 1
  %struct.buffer.load = call float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32> <i32 757885888, i32 4207840, i32 2147483647, i32 268529580>, i32 1, i32 0, i32 0, i32 0)
  %struct.ptr.buffer.atomic.fmin = call float @llvm.amdgcn.struct.ptr.buffer.atomic.fmin.f32(float %struct.buffer.load, ptr addrspace(8) %s1, i32 0, i32 0, i32 0, i32 2)
  %bitcast = bitcast i32 %extractvalue to float
  ret float %bitcast
}

declare void @llvm.amdgcn.struct.ptr.tbuffer.store.f32(float, ptr addrspace(8), i32, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.mov.dpp.i32(i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare { <4 x float>, i32 } @llvm.amdgcn.image.load.cube.sl_v4f32i32s.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare float @llvm.amdgcn.struct.buffer.load.f32(<4 x i32>, i32, i32, i32, i32)
declare float @llvm.amdgcn.struct.ptr.buffer.atomic.fmin.f32(float, ptr addrspace(8), i32, i32, i32, i32)
