; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 < %s
define amdgpu_ps void @main(<2 x half> %low, <2 x half> %high) {
  call void @llvm.amdgcn.exp.compr.v2f16(i32 0, i32 15, <2 x half> %low, <2 x half> %high, i1 true, i1 true)
  ret void
}
