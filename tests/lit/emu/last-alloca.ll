; Nothing reads the stack pointer after the alloca, so GlobalISel does not move it.
; REQUIRES: llvm-24
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx1100 -global-isel

define amdgpu_ps void @main(ptr addrspace(1) %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %alloca = alloca i32, i32 %v1, align 64, addrspace(5)
  store <4 x i32> zeroinitializer, ptr addrspace(5) %alloca, align 16
  %atomicrmw = atomicrmw xor ptr addrspace(1) %v0, i32 0 syncscope("singlethread") monotonic
  ret void
}
