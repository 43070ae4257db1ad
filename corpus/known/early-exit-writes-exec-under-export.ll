; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 %s -o -

; LLVM 22: the early-exit block of a kill (s_mov_b64 exec, 0; exp null) is made by SILateBranchLowering after
; SIInsertWaitcnts, so EXEC is written with an export pending and no expcnt(0). Rule wait-exp-exec. It takes
; an export scheduled between the kill's mask update and its branch.
; shows: wait-exp-exec

define amdgpu_ps void @main(i32 inreg %v0, i32 inreg %v1, i32 inreg %v2, i32 inreg %v3, i32 inreg %v4, ptr addrspace(1) inreg %out, i32 inreg %v6, i32 %v7, i32 %v8, i32 %v9, i32 %v10) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v11 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v12 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v11)
  %v13 = mul i32 %v12, 16
  %v14 = getelementptr i32, ptr addrspace(1) %out, i32 %v13
  call void @llvm.amdgcn.init.exec(i64 32)
  call void @llvm.amdgcn.exp.i32(i32 2, i32 1, i32 %v7, i32 undef, i32 undef, i32 undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 6, i32 1, i32 %v0, i32 undef, i32 undef, i32 undef, i1 false, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 7, i32 9, i32 %v8, i32 undef, i32 undef, i32 %v9, i1 false, i1 false)
  %v19 = xor i32 -14486571, %v1
  %v20 = and i32 %v19, 32767
  %v21 = call i32 @llvm.abs.i32(i32 %v20, i1 false)
  %v22 = call i32 @llvm.amdgcn.sbfe.i32(i32 %v0, i32 0, i32 24)
  call void @llvm.amdgcn.exp.i32(i32 0, i32 15, i32 %v19, i32 %v10, i32 %v21, i32 %v22, i1 false, i1 false)
  %v24 = xor i32 %v7, %v0
  %v25 = shl i32 %v22, 24
  %v26 = icmp sge i32 %v24, %v25
  call void @llvm.amdgcn.kill(i1 %v26)
  %v28 = icmp sgt i32 %v2, %v1
  %v29 = or i1 %v28, %v28
  call void @llvm.amdgcn.kill(i1 %v29)
  %v31 = and i32 %v4, %v3
  store i32 %v31, ptr addrspace(1) %v14, align 4
  %v33 = icmp sge i32 %v21, %v20
  %v34 = call i32 @llvm.amdgcn.mul.u24(i32 %v2, i32 %v1)
  br i1 %v33, label %then, label %merge

then:
  %v36 = shl i32 %v0, 24
  %v37 = ashr i32 %v36, 24
  %v38 = and i32 %v37, 15
  %v39 = and i32 %v38, 15
  %v40 = call i32 @llvm.amdgcn.ubfe.i32(i32 %v37, i32 %v38, i32 %v39)
  %v41 = and i32 %v40, 1
  %v42 = icmp ne i32 %v41, 0
  call void @llvm.amdgcn.kill(i1 %v42)
  %v44 = icmp sgt i32 %v2, 16777215
  br label %merge

merge:
  %v46 = phi i1 [ false, %entry ], [ %v44, %then ]
  %v47 = phi i32 [ %v34, %entry ], [ -2147483648, %then ]
  %v48 = and i32 %v21, 31
  %v49 = ashr i32 721771324, %v48
  %v50 = add i32 %v6, %v4
  %v51 = add i32 %v49, %v50
  %v52 = getelementptr i32, ptr addrspace(1) %v14, i32 1
  store i32 %v51, ptr addrspace(1) %v52, align 4
  %v54 = sext i1 %v46 to i32
  %v55 = getelementptr i32, ptr addrspace(1) %v14, i32 2
  store i32 %v54, ptr addrspace(1) %v55, align 4
  %v57 = getelementptr i32, ptr addrspace(1) %v14, i32 3
  store i32 %v47, ptr addrspace(1) %v57, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare i32 @llvm.abs.i32(i32, i1)
declare i32 @llvm.amdgcn.sbfe.i32(i32, i32, i32)
declare void @llvm.amdgcn.kill(i1)
declare i32 @llvm.amdgcn.mul.u24(i32, i32)
declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
