; The store stands just before the kill's early exit, but no path leads on from it to that write of EXEC.
; Every lane is killed, so nothing is compared, and the check is incomplete.
; REQUIRES: llvm-22
; RUN: %exits 3 wavefuzz check %s --backend llvm-22 -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64

define amdgpu_ps void @main(ptr addrspace(1) %v0) {
entry:
  call void @llvm.amdgcn.kill(i1 false)
  store float 0.0, ptr addrspace(1) %v0, align 4
  unreachable
}

declare void @llvm.amdgcn.kill(i1)
