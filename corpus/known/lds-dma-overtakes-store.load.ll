; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdhsa -mcpu=gfx90a -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1ab0
;   %s0 = 0x10fffffff0
;   %s1 = 0x20fffff780

; It overtakes a load as well.
; releases: bad 23-24; good none; other 22
; shows: miscompile

@tile.ed0f44 = internal addrspace(3) global [220 x i32] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(1) %s1) "amdgpu-flat-work-group-size"="1,188" {
entry:
  %address = getelementptr i32, ptr addrspace(3) @tile.ed0f44, i32 32
  %address.1 = getelementptr i8, ptr addrspace(3) %address, i32 -96
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %s0, ptr addrspace(3) %address.1, i32 4, i32 96, i32 0)
  %load = load i32, ptr addrspace(3) %address, align 4
  fence syncscope("wavefront") release
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %s0, ptr addrspace(3) %address, i32 4, i32 0, i32 0)
  store i32 %load, ptr addrspace(1) %s1, align 4
  ret void
}

declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
