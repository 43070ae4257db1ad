; Nothing reads the stack pointer after the last alloca, so GlobalISel does not move it.
; REQUIRES: llvm-24
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx1100 -global-isel

define amdgpu_ps void @main(ptr addrspace(1) %p, i32 %n) "InitialPSInputAddr"="65535" {
  %m = and i32 %n, 7
  %k = add i32 %m, 4
  %a = alloca i32, i32 %k, align 64, addrspace(5)
  %b = alloca i32, i32 %k, align 64, addrspace(5)
  store <4 x i32> zeroinitializer, ptr addrspace(5) %a, align 16
  store <4 x i32> zeroinitializer, ptr addrspace(5) %b, align 16
  %x = atomicrmw xor ptr addrspace(1) %p, i32 0 syncscope("singlethread") monotonic
  ret void
}
