; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-amd-amdhsa -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x101ffd6ac0
;   %s1 = 0x203cf87900
;   %s2 = 0

; Two loads into LDS share one base register, and the distance of their sources becomes offset:3068. The offset moves the
; place in LDS too.
; pass: si-load-store-opt
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

@tile.fe6643 = internal addrspace(3) global [160 x i32] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(1) %s1, i32 %s2) "amdgpu-flat-work-group-size"="1,128" {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %s1, i32 %s2
  %add = add i32 %workitem.id.x, 768
  %address.1 = getelementptr i32, ptr addrspace(1) %s0, i32 %add
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %address.1, ptr addrspace(3) @tile.fe6643, i32 4, i32 0, i32 0)
  %add.1 = add i32 %workitem.id.x, 1
  %address.2 = getelementptr i32, ptr addrspace(1) %s0, i32 %add.1
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %address.2, ptr addrspace(3) @tile.fe6643, i32 4, i32 0, i32 0)
  store i32 0, ptr addrspace(1) %address, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
