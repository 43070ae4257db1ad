; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 < %s
declare void @unused()
declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)

define amdgpu_cs float @main(i32 %a, i32 %b) nounwind "amdgpu-num-vgpr"="64" {
  %d = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 %a, i32 273, i32 15, i32 15, i1 false)
  %d24 = and i32 %d, 16777215
  %b24 = and i32 %b, 16777215
  %r = mul i32 %d24, %b24
  %f = bitcast i32 %r to float
  ret float %f
}
