; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -O0 %s -o -

; The SCC is that of a wqm.vote.
; releases: bad 24; good 22-23
; says: Using an undefined physical register [Instruction Selection]
; shows: machine-verifier

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1) {
entry:
  %icmp = icmp ne i32 %s0, 0
  %wqm.vote = call i1 @llvm.amdgcn.wqm.vote(i1 %icmp)
  %select = select i1 %icmp, i1 %wqm.vote, i1 false
  store i1 %select, ptr addrspace(1) %s1, align 1
  ret void
}

declare i1 @llvm.amdgcn.wqm.vote(i1)
