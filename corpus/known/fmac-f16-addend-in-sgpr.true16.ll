; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O3 %s -o -

; With true16.
; releases: bad 22-23; good 24
; shows: machine-verifier

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s1, 0
  %select = select i1 %icmp, half 0xH3C00, half 0xH4EE6
  %fma = call half @llvm.fma.f16(half %select, half 0xH0000, half 0xH0000)
  store half %fma, ptr addrspace(1) %s0, align 2
  ret void
}

declare half @llvm.fma.f16(half, half, half)
