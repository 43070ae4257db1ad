; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x20 memory=0x0
;   %s0 = -1
;   %s1 = 0x30fffffac0

; In the expansion of a division with a power of two as its numerator.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1) {
entry:
  %sdiv = sdiv i32 -16384, %s0
  store i32 %sdiv, ptr addrspace(1) %s1, align 4
  ret void
}
