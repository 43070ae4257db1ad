; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 < %s
define amdgpu_gs void @main(i32 inreg %sizes, i32 %primitive, i32 %x, i32 %y) {
  call void @llvm.amdgcn.init.exec(i64 -1)
  call void @llvm.amdgcn.s.sendmsg(i32 9, i32 %sizes)
  call void @llvm.amdgcn.exp.i32(i32 20, i32 1, i32 %primitive, i32 poison, i32 poison, i32 poison, i1 true, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 12, i32 3, i32 %x, i32 %y, i32 poison, i32 poison, i1 false, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 13, i32 1, i32 %y, i32 poison, i32 poison, i32 poison, i1 true, i1 false)
  ret void
}
