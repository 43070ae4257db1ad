; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x20fffff540

; With the intrinsic itself.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %usub.sat = call i32 @llvm.usub.sat.i32(i32 %workitem.id.x, i32 8453888)
  store i32 %usub.sat, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.usub.sat.i32(i32, i32)
