; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x4010ca0900
;   %s1 = 0xfd87

; A select on a compare of its own operands becomes s_maximum_f16. A select keeps the bits of the value that
; it picks, but the maximum quiets a signalling NaN.
; pass: amdgpu-prelegalizer-combiner
; releases: bad 18-22, 24; good none; unchecked 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, half %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fcmp = fcmp ole half %s1, 0xH4400
  %select = select i1 %fcmp, half 0xH4400, half %s1
  store half %select, ptr addrspace(1) %s0, align 2
  ret void
}
