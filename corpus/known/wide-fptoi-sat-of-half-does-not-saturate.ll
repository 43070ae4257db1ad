; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %s0 = 0x60000000

; fptoui.sat and fptosi.sat from half to more than 64 bits are expanded as a plain conversion to i32 and an
; extension. A negative value is not clamped to 0, and an infinity or a NaN gives poison.
; pass: expand-ir-insts
; releases: bad 23; good 19, 22, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %fptoui.sat = call i128 @llvm.fptoui.sat.i128.f16(half 0xHBC00)
  store i128 %fptoui.sat, ptr addrspace(1) %s0, align 8
  ret void
}

declare i128 @llvm.fptoui.sat.i128.f16(half)
