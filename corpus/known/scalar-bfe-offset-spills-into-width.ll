; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdhsa -mcpu=gfx1030 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x7028bc1f80

; At -O0 the constant offset and width of a uniform ubfe are packed into the operand of s_bfe_u32 with no mask.
; Bits 16-22 of the offset become the width, while v_bfe and LLVM's own folding read 5 bits of the offset.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %ubfe = call i32 @llvm.amdgcn.ubfe.i32(i32 -2147483648, i32 2293795, i32 0)
  store i32 %ubfe, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
