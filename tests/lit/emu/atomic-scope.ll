; wavefuzz case 1
; An atomic with too narrow a scope misses the updates of other groups.
; REQUIRES: llvm-22
; DEFINE: %{chip} = gfx1200
; DEFINE: %{target} = -mtriple=amdgcn-amd-amdhsa -mcpu=%{chip}
; DEFINE: %{passes} = llc-22 %{target} %s -o %t.s && wavefuzz check %s %{target} --asm %t.s
; DEFINE: %{fails} = sed 's/ scope:SCOPE_DEV//' %t.s > %t.wrong.s && %exits 1 wavefuzz check %s %{target} --asm %t.wrong.s
; RUN: %{passes} && %{fails} | FileCheck %s
; REDEFINE: %{chip} = gfx1250
; RUN: %{passes} && %{fails} | FileCheck %s
; CHECK: Accesses out of order: a stale {{.*}} copy of global memory, between groups
; CHECK: then: {{.*}} global_atomic_add
; input: block=64 grid=3
;   %count = 0x1000

define amdgpu_kernel void @main(ptr addrspace(1) %count) {
  %old = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  ret void
}
