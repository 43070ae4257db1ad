; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
define amdgpu_gs void @main(i32 inreg %a) {
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %a)
  ret void
}
