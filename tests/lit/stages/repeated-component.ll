; wavefuzz case 1
; entry: @main
; input: exec=0x1 memory=0x0

; From gfx12 on, opt drops the components of a store that equal its first, as the hardware repeats that one.
; REQUIRES: llvm-24
; RUN: wavefuzz check %s --backend llvm-24 -mcpu=gfx1200 --opt

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.struct.tbuffer.store.v3f16(<3 x half> <half 0xH3C00, half 0xH3C00, half 0xH3C00>, <4 x i32> <i32 123345024, i32 4205664, i32 2147483647, i32 268529580>, i32 0, i32 0, i32 0, i32 60, i32 0)
  ret void
}

declare void @llvm.amdgcn.struct.tbuffer.store.v3f16(<3 x half>, <4 x i32>, i32, i32, i32, i32, i32)
