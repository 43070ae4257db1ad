; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O0 %s -o -

; fptrunc and store are merged into a truncating store of <5 x half>, which is not marked for expansion and
; cannot be selected.
; pass: amdgpu-isel
; releases: bad 12-17, 22; good 20-21, 23-24
; found by: wavefuzz
; shows: fatal-error

define amdgpu_kernel void @main(ptr addrspace(1) %s0, <5 x float> %s1) {
entry:
  %fptrunc = fptrunc <5 x float> %s1 to <5 x half>
  store <5 x half> %fptrunc, ptr addrspace(1) %s0, align 16
  ret void
}
