; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -global-isel %s -o -

; A uniform select of i1 values is widened to i16. To turn it into a lane mask for a divergent phi, it is
; masked by a 32-bit G_AND without being extended, which the machine verifier rejects.
; pass: amdgpu-regbanklegalize
; releases: bad 23; good 19, 22, 24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_kernel void @main(i32 %s0, i32 %s1, i32 %s2, ptr addrspace(1) %s3) {
entry:
  %mbcnt.lo = call i32 @llvm.amdgcn.mbcnt.lo(i32 0, i32 0)
  %icmp = icmp ne i32 %s2, 0
  %icmp.1 = icmp ne i32 %s1, 0
  %icmp.2 = icmp ne i32 %s0, 0
  %select = select i1 %icmp, i1 %icmp.1, i1 %icmp.2
  switch i32 %mbcnt.lo, label %bb1 [
    i32 0, label %bb3
    i32 4, label %bb2
  ]

bb1:
  br label %bb3

bb2:
  br label %bb3

bb3:
  %phi = phi i1 [ %select, %entry ], [ false, %bb1 ], [ false, %bb2 ]
  store i1 %phi, ptr addrspace(1) %s3, align 1
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
