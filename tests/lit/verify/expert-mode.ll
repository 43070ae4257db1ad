; LLVM 23 lets a load overwrite the sources of a VALU in expert scheduling mode. LLVM 24 waits, and its code runs.
; REQUIRES: llvm-23, llvm-24
; RUN: %exits 1 wavefuzz check -mcpu=gfx1200 --backend llvm-23 %s | FileCheck %s
; RUN: wavefuzz check -mcpu=gfx1200 --backend llvm-24 %s
; CHECK: [expert-valu-war]

define amdgpu_cs float @main(ptr addrspace(3) %p, float %a, float %b) #0 {
  %m = fmul float %a, %b
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %l = load <4 x float>, ptr addrspace(3) %p
  %l0 = extractelement <4 x float> %l, i32 0
  %l1 = extractelement <4 x float> %l, i32 1
  %l2 = extractelement <4 x float> %l, i32 2
  %l3 = extractelement <4 x float> %l, i32 3
  %s = fadd float %l0, %l1
  %t = fadd float %l2, %l3
  %u = fmul float %s, %t
  %r = fadd float %u, %m
  ret float %r
}
attributes #0 = { "amdgpu-expert-scheduling-mode"="true" }
