; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O2 %s -o -
define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0, ptr addrspace(1) %v1) {
entry:
  %icmp = icmp eq i32 %s0, 0
  %load = load i32, ptr addrspace(1) %v1, align 4
  store half 0xH0000, ptr addrspace(1) %v0, align 4
  br i1 %icmp, label %bb1, label %bb2
bb1:
  call void asm sideeffect "", ""()
  call void @llvm.assume(i1 false)
  ret void
bb2:
  store i32 %load, ptr addrspace(1) %v0, align 4
  ret void
}
