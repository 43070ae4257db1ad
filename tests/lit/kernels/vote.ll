; Any work-item with an odd word raises the flag. With random words every wave would do so itself, and miss nothing.
; REQUIRES: llvm-22
; DEFINE: %{target} = -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200
; RUN: llc-22 %{target} %s -o %t.s && wavefuzz check %s %{target} --asm %t.s
; RUN: awk '!(/s_barrier_wait/ && ++seen == 2)' %t.s > %t.barrier.s
; RUN: %exits 1 wavefuzz check %s %{target} --asm %t.barrier.s
; RUN: awk '/ds_store/ { stores++ } !(stores == 2 && /s_wait.*dscnt/ && !done++)' %t.s > %t.wait.s
; RUN: %exits 1 wavefuzz check %s %{target} --asm %t.wait.s | FileCheck %s
; CHECK: no wait for a store to LDS, across a barrier

@flag = internal addrspace(3) global i32 poison

define amdgpu_kernel void @any(ptr addrspace(1) %in, ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="128,128" {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 0, ptr addrspace(3) @flag
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %word = load i32, ptr addrspace(1) %from
  %odd = trunc i32 %word to i1
  br i1 %odd, label %raise, label %meet
raise:
  store i32 1, ptr addrspace(3) @flag
  br label %meet
meet:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %any = load i32, ptr addrspace(3) @flag
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %any, ptr addrspace(1) %to
  ret void
}
