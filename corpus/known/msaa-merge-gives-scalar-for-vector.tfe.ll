; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -

; With tfe the result is a struct, and the pass makes a vector of four structs.
; releases: bad 22-24; good none
; says: fault [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: signal

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  %image.load = call { <4 x float>, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_v4f32i32s.i32(i32 8, i32 0, i32 4, i32 0, <8 x i32> zeroinitializer, i32 1, i32 0)
  %extractvalue = extractvalue { <4 x float>, i32 } %image.load, 0
  %extractelement = extractelement <4 x float> %extractvalue, i32 0
  %image.load.1 = call { <4 x float>, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_v4f32i32s.i32(i32 8, i32 0, i32 4, i32 0, <8 x i32> zeroinitializer, i32 1, i32 0)
  %extractvalue.1 = extractvalue { <4 x float>, i32 } %image.load.1, 1
  call void @llvm.amdgcn.raw.buffer.store.f32(float %extractelement, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %extractvalue.1, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  ret void
}

declare { <4 x float>, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_v4f32i32s.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
