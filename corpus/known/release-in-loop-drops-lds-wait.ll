; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-amd-amdhsa -mcpu=gfx90a -O1 %s -o -
; entry: @main
; input: block=65,1,1 memory=0x9bc
;   %s0 = 0x700ad909c0

; A release fence at the head of a loop loses its s_waitcnt lgkmcnt(0) before the barrier, so a
; wave reads the tile before the other wave's ds_write_b32 of the last round.
; pass: si-insert-waitcnts
; releases: bad 22-24; good none
; upstream: https://github.com/llvm/llvm-project/pull/220357
; found by: wavefuzz
; shows: miscompile

@tile.afe277 = internal addrspace(3) global [512 x i32] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0) "amdgpu-flat-work-group-size"="1,256" {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %workitem.id.x
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb1 ]
  fence acq_rel
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mul = mul i32 %phi, 256
  %address.1 = getelementptr i32, ptr addrspace(3) @tile.afe277, i32 %mul
  %load = load i32, ptr addrspace(3) %address.1, align 4
  %add = add i32 %phi, 1
  %and = and i32 %add, 1
  %mul.1 = mul i32 %and, 256
  %add.1 = add i32 %workitem.id.x, %mul.1
  %address.2 = getelementptr i32, ptr addrspace(3) @tile.afe277, i32 %add.1
  store i32 0, ptr addrspace(3) %address.2, align 4
  %icmp = icmp ne i32 %phi, 1
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store i32 %load, ptr addrspace(1) %address, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()
