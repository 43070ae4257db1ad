; LLVM sinks the export below the early exit. A pixel that is killed has no use for it.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1100

define amdgpu_ps void @main(ptr addrspace(1) %p, i32 %v) "InitialPSInputAddr"="65535" {
  %colour = load i32, ptr addrspace(1) %p
  call void @llvm.amdgcn.exp.i32(i32 6, i32 5, i32 0, i32 0, i32 %colour, i32 0, i1 false, i1 false)
  %keep = icmp ne i32 %v, 0
  call void @llvm.amdgcn.kill(i1 %keep)
  ret void
}
