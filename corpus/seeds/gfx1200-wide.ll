; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -

define amdgpu_cs void @main(i32 inreg %v0, i32 inreg %v1, i64 inreg %v2, i64 inreg %v3, ptr addrspace(1) inreg %out.base, i32 %v5, i32 %v6, i64 %v7) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v8 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v9 = mul i32 %v8, 16
  %v10 = getelementptr i32, ptr addrspace(1) %out.base, i32 %v9
  %v11 = call i32 @llvm.usub.sat.i32(i32 %v5, i32 %v6)
  %v12 = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %v11, i32 %v0)
  %v13 = extractvalue { i32, i1 } %v12, 1
  %v14 = extractvalue { i32, i1 } %v12, 0
  %v15 = ashr i32 %v1, 17
  %v16 = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %v15, i32 %v1)
  %v17 = extractvalue { i32, i1 } %v16, 1
  %v18 = extractvalue { i32, i1 } %v16, 0
  %v19 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %v15, i32 %v18)
  %v20 = extractvalue { i32, i1 } %v19, 0
  %v21 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %v14, i32 %v20)
  %v22 = extractvalue { i32, i1 } %v21, 1
  %v23 = extractvalue { i32, i1 } %v21, 0
  %v24 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %v3, i64 %v2)
  %v25 = extractvalue { i64, i1 } %v24, 1
  %v26 = extractvalue { i64, i1 } %v24, 0
  %v27 = call i64 @llvm.uadd.sat.i64(i64 %v2, i64 %v26)
  %v28 = call i64 @llvm.uadd.sat.i64(i64 %v7, i64 8829617535159322867)
  %v29 = call i64 @llvm.ssub.sat.i64(i64 %v27, i64 %v28)
  store i64 %v29, ptr addrspace(1) %v10, align 8
  %v31 = zext i1 %v13 to i32
  %v32 = getelementptr i32, ptr addrspace(1) %v10, i32 2
  store i32 %v31, ptr addrspace(1) %v32, align 4
  %v34 = zext i1 %v17 to i32
  %v35 = getelementptr i32, ptr addrspace(1) %v10, i32 3
  store i32 %v34, ptr addrspace(1) %v35, align 4
  %v37 = zext i1 %v22 to i32
  %v38 = getelementptr i32, ptr addrspace(1) %v10, i32 4
  store i32 %v37, ptr addrspace(1) %v38, align 4
  %v40 = getelementptr i32, ptr addrspace(1) %v10, i32 5
  store i32 %v23, ptr addrspace(1) %v40, align 4
  %v42 = sext i1 %v25 to i32
  %v43 = getelementptr i32, ptr addrspace(1) %v10, i32 6
  store i32 %v42, ptr addrspace(1) %v43, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.usub.sat.i32(i32, i32)
declare { i32, i1 } @llvm.umul.with.overflow.i32(i32, i32)
declare { i32, i1 } @llvm.smul.with.overflow.i32(i32, i32)
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
declare { i64, i1 } @llvm.uadd.with.overflow.i64(i64, i64)
declare i64 @llvm.uadd.sat.i64(i64, i64)
declare i64 @llvm.ssub.sat.i64(i64, i64)
