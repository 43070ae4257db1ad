; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: block=128,1,1 memory=0x1a1
;   %s0 = 0*64, 1
;   %s1 = 0x7027745800
;   %s2 = 1
;   %v0 = 0+1*33, 32*31, 0+1*33, 32

; ACO goes over a loop twice to place its waits, and removes the memory barriers on the first round. So a
; release at the top of a loop does not wait for a store to LDS of the iteration before.
; pass: aco_insert_waitcnt
; releases: Mesa bad 22, 26; good none
; found by: wavefuzz
; shows: miscompile

@tile.4f8394 = internal addrspace(3) global [256 x i32] undef, align 16

define amdgpu_cs float @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 %v0) "amdgpu-flat-work-group-size"="1,128" {
entry:
  %add = add i32 %s0, %v0
  %address = getelementptr i32, ptr addrspace(3) @tile.4f8394, i32 %add
  store i32 %add, ptr addrspace(3) %address, align 4
  fence syncscope("workgroup") seq_cst
  call void @llvm.amdgcn.s.barrier()
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add.3, %bb1 ]
  fence release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %mul = mul i32 %phi, 128
  %address.1 = getelementptr i32, ptr addrspace(3) @tile.4f8394, i32 %mul
  %load = load i32, ptr addrspace(3) %address.1, align 4
  %add.1 = add i32 %phi, 1
  %and = and i32 %add.1, 1
  %mul.1 = mul i32 %and, 128
  %add.2 = add i32 %add, %mul.1
  %address.2 = getelementptr i32, ptr addrspace(3) @tile.4f8394, i32 %add.2
  store i32 %load, ptr addrspace(3) %address.2, align 4
  %add.3 = add i32 %phi, 1
  %icmp = icmp ne i32 %phi, %s2
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store i32 %load, ptr addrspace(1) %s1, align 4
  ret float 0.0
}

declare void @llvm.amdgcn.s.barrier()
