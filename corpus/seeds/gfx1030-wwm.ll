; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 %s -o -

define amdgpu_cs { float, float } @main(i32 inreg %v0, i32 inreg %v1, ptr addrspace(1) inreg %out.base, i32 inreg %v3) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v4 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v5 = mul i32 %v4, 16
  %v6 = getelementptr i32, ptr addrspace(1) %out.base, i32 %v5
  %v7 = inttoptr i32 256 to ptr addrspace(3)
  %v8 = mul i32 %v4, 16
  %v9 = getelementptr i32, ptr addrspace(3) %v7, i32 %v8
  %v10 = add i32 %v0, %v1
  %v11 = sub i32 65536, %v0
  %v12 = add i32 %v10, %v11
  %v13 = add i32 %v12, -65538
  store i32 %v13, ptr addrspace(1) %v6, align 4
  %v15 = sub i32 %v1, 27
  %v16 = lshr i32 %v15, 25
  %v17 = getelementptr i32, ptr addrspace(3) %v9, i32 10
  store volatile i32 %v16, ptr addrspace(3) %v17, align 4
  %v19 = add i32 %v3, 16776961
  %v20 = and i32 %v19, 8388607
  store i32 %v20, ptr addrspace(3) %v9, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %v25 = xor i32 %v4, 27
  %v26 = inttoptr i32 256 to ptr addrspace(3)
  %v27 = mul i32 %v25, 16
  %v28 = getelementptr i32, ptr addrspace(3) %v26, i32 %v27
  %v29 = load i32, ptr addrspace(3) %v28, align 4
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %v33 = lshr i32 %v19, 7
  %v34 = ashr i32 %v20, 7
  %v35 = call i32 @llvm.sadd.sat.i32(i32 %v33, i32 %v34)
  %v36 = add i32 %v35, 20
  %v37 = bitcast i32 %v36 to float
  %v38 = bitcast i32 %v29 to float
  %v39 = insertvalue { float, float } undef, float %v37, 0
  %v40 = insertvalue { float, float } %v39, float %v38, 1
  ret { float, float } %v40
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.s.barrier()
declare i32 @llvm.sadd.sat.i32(i32, i32)
