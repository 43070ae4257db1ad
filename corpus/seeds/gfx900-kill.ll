; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

define amdgpu_ps float @main(i32 inreg %v0, i32 inreg %v1, ptr addrspace(1) inreg %out.base, i32 %v3) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v4 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v5 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v4)
  %v6 = mul i32 %v5, 16
  %v7 = getelementptr i32, ptr addrspace(1) %out.base, i32 %v6
  %v8 = icmp ugt i32 %v0, %v1
  %v9 = call i1 @llvm.amdgcn.wqm.vote(i1 %v8)
  %v10 = call i64 @llvm.amdgcn.ballot.i64(i1 %v9)
  %v11 = lshr i64 %v10, 32
  %v12 = trunc i64 %v11 to i32
  %v13 = lshr i32 %v12, 9
  %v14 = call i64 @llvm.amdgcn.ballot.i64(i1 %v8)
  %v15 = icmp ne i64 %v14, 0
  %v16 = call i64 @llvm.amdgcn.ballot.i64(i1 %v15)
  %v17 = lshr i64 %v16, 32
  %v18 = trunc i64 %v17 to i32
  %v19 = lshr i32 %v18, 9
  %v20 = call i32 @llvm.usub.sat.i32(i32 %v13, i32 %v19)
  store i32 %v20, ptr addrspace(1) %v7, align 4
  %v22 = call i64 @llvm.amdgcn.icmp.i64.i32(i32 %v13, i32 %v12, i32 35)
  %v23 = lshr i64 %v22, 32
  %v24 = trunc i64 %v23 to i32
  %v25 = trunc i64 %v22 to i32
  %v26 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %v25, i32 %v3)
  %v27 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %v24, i32 %v26)
  %v28 = bitcast i32 %v27 to float
  ret float %v28
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i1 @llvm.amdgcn.wqm.vote(i1)
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare i64 @llvm.amdgcn.icmp.i64.i32(i32, i32, i32)
