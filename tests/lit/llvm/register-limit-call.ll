; The arguments take every register that the kernel allows itself, which is no bug of the compiler's.
; REQUIRES: llvm-22
; RUN: %exits 2 wavefuzz check %s --backend llvm-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -mattr=+wavefrontsize64 -O0 2>&1 | grep 'does not fit its own limit'

define amdgpu_kernel void @main() "amdgpu-num-vgpr"="32" {
  %result = call i32 @callee(<16 x i32> zeroinitializer, <16 x i32> zeroinitializer)
  ret void
}

declare i32 @callee(<16 x i32>, <16 x i32>)
