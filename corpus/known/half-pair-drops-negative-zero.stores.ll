; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x0
;   %s1 = 0x902d7bb340

; The pair is made by merging two stores.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_kernel void @main(half %s0, ptr addrspace(1) %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  store half %s0, ptr addrspace(1) %s1, align 2
  %address = getelementptr i8, ptr addrspace(1) %s1, i32 2
  store half 0xH8000, ptr addrspace(1) %address, align 2
  ret void
}
