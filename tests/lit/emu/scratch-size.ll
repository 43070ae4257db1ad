; A kernel whose descriptor asks for less scratch than it uses would overwrite that of another wave.
; REQUIRES: llvm-22
; RUN: llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o %t.s
; RUN: wavefuzz check %s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 --asm %t.s
; RUN: sed 's/\(amdhsa_private_segment_fixed_size\) .*/\1 8/' %t.s > %t.short.s
; RUN: %exits 1 wavefuzz check %s -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 --asm %t.short.s | FileCheck %s
; CHECK: a store beyond the scratch that the code asks for

define amdgpu_kernel void @main(ptr addrspace(1) %out, <4 x i32> %values) {
  %array = alloca <4 x i32>, addrspace(5)
  store volatile <4 x i32> %values, ptr addrspace(5) %array
  %first = load volatile i32, ptr addrspace(5) %array
  store i32 %first, ptr addrspace(1) %out
  ret void
}
