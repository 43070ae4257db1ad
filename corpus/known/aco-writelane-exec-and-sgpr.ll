; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-amd-amdhsa -mcpu=gfx906 -O2 %s -o -

; v_writelane_b32 takes its data from exec_lo and its lane from an SGPR, where gfx9 allows one scalar value.
; With two SGPRs, the lane is moved to M0.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: const-bus-writelane

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1) {
entry:
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %writelane = call i32 @llvm.amdgcn.writelane(i32 %ballot, i32 %s1, i32 %ballot)
  store i32 %writelane, ptr addrspace(1) %s0, align 8
  ret void
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i32 @llvm.amdgcn.writelane(i32, i32, i32)
