; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-- -mcpu=gfx600 -O0 %s -o -

; In a shader with whole quad mode, the lowering of set.inactive leaves a register with no live interval.
; pass: si-wqm
; releases: bad 22-24; good none
; says: Virtual register has no live interval [SI Whole Quad Mode]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps float @main(i32 %v0, <8 x i32> %v1) "InitialPSInputAddr"="65535" {
entry:
  %image.sample = call <4 x float> @llvm.amdgcn.image.sample.o.2d.v4f32.f32(i32 15, i32 0, float 0.0, float 0.0, <8 x i32> zeroinitializer, <4 x i32> zeroinitializer, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.sample, i32 0
  %image.load = call <4 x float> @llvm.amdgcn.image.load.2darray.v4f32.i32(i32 15, i32 0, i32 0, i32 0, <8 x i32> %v1, i32 0, i32 0)
  %extractelement.1 = extractelement <4 x float> %image.load, i32 0
  call void @llvm.amdgcn.raw.buffer.store.f32(float %extractelement.1, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.struct.buffer.store.f32(float %extractelement, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0, i32 0)
  %set.inactive = call i32 @llvm.amdgcn.set.inactive.i32(i32 %v0, i32 0)
  %strict.wwm = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %set.inactive)
  %bitcast = bitcast i32 %strict.wwm to float
  ret float %bitcast
}

declare <4 x float> @llvm.amdgcn.image.sample.o.2d.v4f32.f32(i32, i32, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare <4 x float> @llvm.amdgcn.image.load.2darray.v4f32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.struct.buffer.store.f32(float, <4 x i32>, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
