; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x300000 memory=0x1876
;   %s0 = 0x9c4c3637c8f040256642d7d7b9d5a6c

; A buffer atomic with uniform operands is taken to have one address, so only the first lane runs buffer_atomic_umin.
; This descriptor has ADD_TID_ENABLE set, which gives each lane an address of its own. This is arguable: LLVM cannot
; see the bit, and may fairly assume that uniform operands mean one address.
; pass: amdgpu-atomic-optimizer
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(8) inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  %raw.ptr.buffer.atomic.umin = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umin.i32(i32 0, ptr addrspace(8) %s0, i32 0, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.raw.ptr.buffer.atomic.umin.i32(i32, ptr addrspace(8), i32, i32, i32)
