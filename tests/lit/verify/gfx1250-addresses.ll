; REQUIRES: llvm-22, llvm-24
; gfx1250 forms addresses with 64-bit literals, and its flat pointers into scratch name their lane. A long branch
; is s_add_pc_i64 in LLVM 22. `check` compares the text with the object, and runs the object.
; RUN: wavefuzz check %s -mcpu=gfx1250 -mtriple=amdgcn-amd-amdhsa --backend 'llvm-22 -amdgpu-s-branch-bits=4'
; RUN: wavefuzz check %s -mcpu=gfx1250 -mtriple=amdgcn-amd-amdhsa --backend 'llvm-24 -amdgpu-s-branch-bits=4'
; RUN: llc-22 %s -mcpu=gfx1250 -mtriple=amdgcn-amd-amdhsa -amdgpu-s-branch-bits=4 -o %t.s
; RUN: FileCheck %s < %t.s
; RUN: wavefuzz check %s --asm %t.s --backend llvm-22
; CHECK: s_add_pc_i64
; CHECK: src_flat_scratch_base_lo

@table = internal addrspace(4) constant [4 x i64] [i64 1, i64 20000000000, i64 3, i64 4]

define internal void @fill(ptr %p, i32 %i) noinline {
  %low = and i32 %i, 3
  %entry = getelementptr i64, ptr addrspace(4) @table, i32 %low
  %value = load i64, ptr addrspace(4) %entry
  %sum = add i64 %value, 81985529216486895
  store i64 %sum, ptr %p
  ret void
}

define amdgpu_kernel void @main(ptr addrspace(1) %out, i32 %n) {
  %slot = alloca i64, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %n to i1
  br i1 %odd, label %work, label %done
work:
  %flat = addrspacecast ptr addrspace(5) %slot to ptr
  call void @fill(ptr %flat, i32 %id)
  %value = load i64, ptr addrspace(5) %slot
  %place = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %value, ptr addrspace(1) %place
  br label %done
done:
  ret void
}
