; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x2000 memory=0x0
;   %v0 = 0x701ec77540

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %ubfe = call i32 @llvm.amdgcn.ubfe.i32(i32 -1714, i32 0, i32 13)
  %atomicrmw = atomicrmw add ptr addrspace(1) %v0, i32 %ubfe syncscope("agent") acq_rel
  ret void
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
