; The block of the `unreachable` is empty and last, so a branch to it needs no wait.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -global-isel

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(7) inreg %s1, i32 inreg %s2) "InitialPSInputAddr"="65535" {
entry:
  %cmpxchg = cmpxchg ptr addrspace(7) %s1, i32 0, i32 %s2 monotonic monotonic
  %extractvalue = extractvalue { i32, i1 } %cmpxchg, 0
  %icmp = icmp ne i32 %s2, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  unreachable

bb2:
  %bitcast = bitcast i32 %extractvalue to float
  ret float %bitcast
}
