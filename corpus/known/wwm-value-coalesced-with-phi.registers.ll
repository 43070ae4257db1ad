; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O2 %s -o -

; A whole-wave constant is coalesced into a tuple of 32 registers, which are all reserved for it; the next
; tuple finds no room.
; releases: bad 22-24; good none
; says: ran out of registers during register allocation
; shows: compiler-error

define amdgpu_kernel void @main(i32 %s0, i32 %s1, ptr addrspace(1) %s2, i32 %s3, ptr addrspace(1) %s4) {
entry:
  br label %bb2

bb1:
  store i64 %phi, ptr addrspace(1) %s4, align 8
  store i64 %wwm, ptr addrspace(1) %s2, align 8
  ret void

bb2:
  %phi = phi i64 [ 0, %entry ], [ %extractelement, %bb2 ]
  %update.dpp = call i64 @llvm.amdgcn.update.dpp.i64(i64 1, i64 0, i32 320, i32 15, i32 15, i1 false)
  %wwm = call i64 @llvm.amdgcn.wwm.i64(i64 %update.dpp)
  %insertelement = insertelement <16 x i64> <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1>, i64 0, i32 %s0
  %extractelement = extractelement <16 x i64> %insertelement, i32 %s1
  %icmp = icmp ne i32 %s3, 0
  br i1 %icmp, label %bb2, label %bb1
}

declare i64 @llvm.amdgcn.update.dpp.i64(i64, i64, i32, i32, i32, i1)
declare i64 @llvm.amdgcn.wwm.i64(i64)
