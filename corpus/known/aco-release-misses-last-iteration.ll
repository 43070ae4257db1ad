; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: block=256,1,1 memory=0x0
;   %s0 = 0x1004533f40
;   %s1 = 0*64, 1*64, 2*64, 3
;   %s2 = 3

; ACO goes over a loop twice to place its waits, and removes the memory barriers on the first round. So a
; release at the top of a loop does not wait for a store of the iteration before.
; pass: aco_insert_waitcnt
; releases: Mesa bad 22, 26; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, i32 inreg %s2) "amdgpu-flat-work-group-size"="1,256" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add.1, %bb1 ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %add = add i32 %s1, %phi
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %add
  store i32 %phi, ptr addrspace(1) %address, align 4
  %add.1 = add i32 %phi, 1
  %icmp = icmp ne i32 %phi, %s2
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

declare void @llvm.amdgcn.s.barrier()
