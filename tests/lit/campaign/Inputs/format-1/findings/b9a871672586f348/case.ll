; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -

define amdgpu_cs void @main() {
entry:
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)
