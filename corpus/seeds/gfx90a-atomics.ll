; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 %s -o -

define amdgpu_cs { i32, float, float, float } @main(ptr addrspace(4) inreg %table, i32 inreg %v1, i32 inreg %v2, ptr addrspace(1) inreg %out.base, ptr addrspace(1) inreg %counters) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v6 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v5)
  %v7 = mul i32 %v6, 16
  %v8 = getelementptr i32, ptr addrspace(1) %out.base, i32 %v7
  %v9 = getelementptr i32, ptr addrspace(4) %table, i32 5
  %v10 = load i32, ptr addrspace(4) %v9, align 4
  %v11 = lshr i32 %v10, 9
  %v12 = add i32 %v1, %v2
  %v13 = and i32 %v12, 8388607
  %v14 = call i32 @llvm.sadd.sat.i32(i32 %v11, i32 %v13)
  store i32 %v14, ptr addrspace(1) %v8, align 4
  %v16 = load i32, ptr addrspace(4) %table, align 4
  %v17 = shl i32 %v16, 16
  %v18 = atomicrmw umax ptr addrspace(1) %counters, i32 %v17 syncscope("wavefront") monotonic
  %v19 = getelementptr i32, ptr addrspace(4) %table, i32 7
  %v20 = load i32, ptr addrspace(4) %v19, align 4
  %v21 = call i32 @llvm.amdgcn.readfirstlane(i32 %v20)
  %v22 = add i32 %v16, 2
  %v23 = bitcast i32 %v22 to float
  %v24 = bitcast i32 %v18 to float
  %v25 = bitcast i32 %v21 to float
  %v26 = insertvalue { i32, float, float, float } undef, i32 %v21, 0
  %v27 = insertvalue { i32, float, float, float } %v26, float %v23, 1
  %v28 = insertvalue { i32, float, float, float } %v27, float %v24, 2
  %v29 = insertvalue { i32, float, float, float } %v28, float %v25, 3
  ret { i32, float, float, float } %v29
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.sadd.sat.i32(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
