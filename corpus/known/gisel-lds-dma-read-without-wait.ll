; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-amd-amdhsa -mcpu=gfx908 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x1778
;   %s0 = 0x2029288dc0
;   %s1 = 0x3028358e80

; With a second variable in LDS, ds_read_b32 follows a load into the word that it reads with no s_waitcnt vmcnt(0). The load
; reaches that word through its offset.
; pass: si-insert-waitcnts
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

@tile.367051 = internal addrspace(3) global [288 x i32] undef, align 16
@tile.78eb20 = internal addrspace(3) global [288 x i32] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(1) %s1) "amdgpu-flat-work-group-size"="1,128" {
entry:
  %address = getelementptr i32, ptr addrspace(3) @tile.367051, i32 32
  %address.1 = getelementptr i8, ptr addrspace(3) %address, i32 -64
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %s1, ptr addrspace(3) %address.1, i32 4, i32 64, i32 0)
  fence syncscope("wavefront") release
  %load = load i32, ptr addrspace(3) %address, align 4
  store i32 %load, ptr addrspace(1) %s0, align 4
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %s1, ptr addrspace(3) @tile.78eb20, i32 4, i32 0, i32 0)
  ret void
}

declare void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
declare void @llvm.amdgcn.global.load.lds(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
