; A bug in a kernel's callee comes out as one plain function. LLVM 22 forgets the zeros that widen an i16.
; REQUIRES: llvm-22
; RUN: rm -f %t.ll && wavefuzz reduce %s --backend llvm-22 -mcpu=gfx900 -mtriple=amdgcn-amd-amdhsa -o %t.ll
; RUN: FileCheck %s --implicit-check-not=define --implicit-check-not=workitem < %t.ll

; CHECK: define {{.*}}@main(
; CHECK: call i16 @llvm.ctlz.i16

define internal i16 @count(i16 %x) noinline {
  %zeros = call i16 @llvm.ctlz.i16(i16 %x, i1 true)
  %none = icmp eq i16 %x, 0
  %r = select i1 %none, i16 -1, i16 %zeros
  ret i16 %r
}

define amdgpu_kernel void @main(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i16, ptr addrspace(1) %p, i32 %id
  %x = load i16, ptr addrspace(1) %slot
  %r = call i16 @count(i16 %x)
  store i16 %r, ptr addrspace(1) %slot
  ret void
}

declare i16 @llvm.ctlz.i16(i16, i1)
declare i32 @llvm.amdgcn.workitem.id.x()
