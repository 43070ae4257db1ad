; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx900 < %s
define amdgpu_gs void @main(i32 inreg %offset, i32 inreg %counts, i32 inreg %wave, i32 %x, i32 %y) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %counts, i32 8)
  %table = call ptr addrspace(4) @llvm.amdgcn.implicit.buffer.ptr()
  %entry = getelementptr <4 x i32>, ptr addrspace(4) %table, i32 4
  %ring = load <4 x i32>, ptr addrspace(4) %entry
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %x, <4 x i32> %ring, i32 0, i32 %offset, i32 11)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %y, <4 x i32> %ring, i32 4, i32 %offset, i32 11)
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %wave)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %y, <4 x i32> %ring, i32 8, i32 %offset, i32 11)
  call void @llvm.amdgcn.s.sendmsg(i32 50, i32 %wave)
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %wave)
  ret void
}
