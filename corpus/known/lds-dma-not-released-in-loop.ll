; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdhsa -mcpu=gfx90a -O1 %s -o -
; entry: @main
; input: block=128,1,1 memory=0x1caa
;   %s0 = 0x1024c185c0
;   %s1 = 0x20fffff1c0
;   %s2 = 0x40160fb980

; The release fence at the head of a loop does not wait for the load into LDS that ends the round before. s_waitcnt vmcnt(0)
; comes only after the barrier.
; pass: si-insert-waitcnts
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

@tile.c825c6 = internal addrspace(3) global [288 x i32] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(4) %s1, ptr addrspace(1) %s2) {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %s2, i32 %workitem.id.x
  %readfirstlane = call i32 @llvm.amdgcn.readfirstlane(i32 %workitem.id.x)
  %address.1 = getelementptr i32, ptr addrspace(3) @tile.c825c6, i32 %readfirstlane
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %s0, ptr addrspace(3) %address.1, i32 4, i32 0, i32 0)
  %address.2 = getelementptr i32, ptr addrspace(4) %s1, i32 %workitem.id.x
  %load = load i32, ptr addrspace(4) %address.2, align 4
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb3 ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("agent") acquire
  %add = add i32 127, %phi
  %address.3 = getelementptr i32, ptr addrspace(3) @tile.c825c6, i32 %add
  %load.1 = load i32, ptr addrspace(3) %address.3, align 4
  %add.1 = add i32 %load, %load.1
  %icmp = icmp ule i32 %add.1, 2130771967
  br i1 %icmp, label %bb2, label %bb3

bb2:
  store i32 %add, ptr addrspace(1) %address, align 4
  br label %bb3

bb3:
  %add.2 = add i32 %phi, 1
  %and = and i32 %add.2, 1
  %mul = mul i32 %and, 128
  %add.3 = add i32 %workitem.id.x, %mul
  %readfirstlane.1 = call i32 @llvm.amdgcn.readfirstlane(i32 %add.3)
  %address.4 = getelementptr i32, ptr addrspace(3) @tile.c825c6, i32 %readfirstlane.1
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %s0, ptr addrspace(3) %address.4, i32 4, i32 0, i32 0)
  %icmp.1 = icmp ne i32 %phi, 1
  br i1 %icmp.1, label %bb1, label %bb4

bb4:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1), ptr addrspace(3), i32, i32, i32)
declare void @llvm.amdgcn.s.barrier()
