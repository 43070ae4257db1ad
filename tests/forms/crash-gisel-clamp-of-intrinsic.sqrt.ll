; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 -global-isel %s -o -

; The intrinsic is a half root.
; releases: bad 22; good 24; unchecked 23
; shows: signal

define amdgpu_kernel void @main(ptr addrspace(1) %s0, half %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %sqrt = call half @llvm.sqrt.f16(half %s1)
  %maxnum = call half @llvm.maxnum.f16(half 0xH0000, half %sqrt)
  %minnum = call half @llvm.minnum.f16(half 0xH3C00, half %maxnum)
  store half %minnum, ptr addrspace(1) %s0, align 2
  ret void
}

declare half @llvm.sqrt.f16(half)
declare half @llvm.maxnum.f16(half, half)
declare half @llvm.minnum.f16(half, half)
