; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O3 %s -o -
; entry: @main
; input: exec=0x4000000000 memory=0x0
;   %v0 = 0xbfbab2a273f46906
;   %v1 = 0x60000260

; On gfx6 ceil(x) is trunc(x) plus 1 or +0. For a small negative x that is -0 + 0, which is +0; the result
; should be -0.
; pass: amdgpu-isel
; releases: bad 10-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(double %v0, ptr addrspace(1) %v1) {
entry:
  %ceil = call double @llvm.ceil.f64(double %v0)
  store double %ceil, ptr addrspace(1) %v1, align 8
  ret void
}

declare double @llvm.ceil.f64(double)
