; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x2015
;   %v0 = 0x300abf5a0c
;   %v1 = 0x300abf5a0c
;   %v2 = 0
;   %v3 = 0x300abf5a00

; A store moves ahead of a load.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0, ptr addrspace(1) %v1, i32 %v2, ptr addrspace(1) %v3) "InitialPSInputAddr"="65535" {
entry:
  %load = load i32, ptr addrspace(1) %v1, align 4
  call void @llvm.amdgcn.exp.i32(i32 2, i32 11, i32 %load, i32 0, i32 0, i32 %v2, i1 false, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 7, i32 1, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  store i32 0, ptr addrspace(1) %v0, align 4
  %load.1 = load i32, ptr addrspace(1) %v3, align 4
  %add = add i32 %v2, %load.1
  call void @llvm.amdgcn.exp.i32(i32 0, i32 14, i32 0, i32 %add, i32 0, i32 0, i1 false, i1 false)
  ret void
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
