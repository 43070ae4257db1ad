; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -O2 %s -o -

; With no SGPRs free, a long branch spills a pair, and sets EXEC for that. The hazard recognizer has run by then, so
; nothing separates s_mov_b32 exec_lo, 3 from the global_store_dwordx2 before it, which may still read EXEC.
; The spill also lacks its waits, as in long-branch-spill-no-wait.
; pass: branch-relaxation
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: vmem-to-scalar-write

define amdgpu_cs void @main(ptr addrspace(4) inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, <8 x i32> inreg %s3, ptr addrspace(4) inreg %s4, ptr addrspace(1) %v0, ptr addrspace(1) %v1, i32 %v2) "amdgpu-num-sgpr"="48" {
entry:
  %load = load <4 x i32>, ptr addrspace(4) %s0, align 4
  %address = getelementptr i32, ptr addrspace(4) %s0, i32 6
  %load.1 = load <8 x i32>, ptr addrspace(4) %address, align 4
  %load.2 = load <8 x i32>, ptr addrspace(4) %s4, align 4
  br label %bb3

bb1:
  store double %phi, ptr addrspace(1) %s1, align 8
  %icmp = icmp ne i32 %v2, 0
  br i1 %icmp, label %bb3, label %bb2

bb2:
  store <4 x i32> %load, ptr addrspace(1) %s1, align 16
  store <8 x i32> %load.1, ptr addrspace(1) %v1, align 16
  store <8 x i32> %load.2, ptr addrspace(1) %v0, align 16
  store <8 x i32> %s3, ptr addrspace(1) %s1, align 16
  ret void

bb3:
  %phi = phi double [ 1.0, %entry ], [ 0.0, %bb3 ], [ %phi, %bb1 ]
  %icmp.1 = icmp ne i32 %s2, 0
  br i1 %icmp.1, label %bb3, label %bb4

bb4:
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  br label %bb1
}
