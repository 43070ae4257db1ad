; wavefuzz case 1
; input: block=1,1,1 grid=2,1,1 memory=0x0
;   global[0x0] = 0x3a26d500, 0x402fd0, 0x7fffffff, 0x10016fac

; Any wave may load through a null pointer where the IR does.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1100 -mtriple=amdgcn-amd-amdhsa

define amdgpu_kernel void @main() {
entry:
  %load = load <4 x i32>, ptr addrspace(4) null, align 16
  %struct.buffer.atomic.or = call i32 @llvm.amdgcn.struct.buffer.atomic.or.i32(i32 0, <4 x i32> %load, i32 0, i32 0, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.struct.buffer.atomic.or.i32(i32, <4 x i32>, i32, i32, i32, i32)
