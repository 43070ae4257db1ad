; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 %s -o -

define amdgpu_cs void @main(i32 inreg %v0, i32 inreg %v1, ptr addrspace(1) inreg %out.base, i32 inreg %v3, i32 inreg %v4) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v5 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v6 = mul i32 %v5, 16
  %v7 = getelementptr i32, ptr addrspace(1) %out.base, i32 %v6
  %v8 = inttoptr i32 256 to ptr addrspace(3)
  %v9 = mul i32 %v5, 16
  %v10 = getelementptr i32, ptr addrspace(3) %v8, i32 %v9
  %v11 = add i32 %v0, %v1
  %v12 = sub i32 65536, %v0
  %v13 = add i32 %v11, %v12
  %v14 = add i32 %v13, -65538
  store i32 %v14, ptr addrspace(1) %v7, align 4
  %v16 = sub i32 %v0, 2
  %v17 = sub i32 %v16, 1351625008
  %v18 = lshr i32 %v17, 25
  %v19 = getelementptr i32, ptr addrspace(1) %v7, i32 1
  store i32 %v18, ptr addrspace(1) %v19, align 4
  %v21 = lshr i32 %v18, 1
  %v22 = icmp ne i32 %v18, %v3
  %v23 = select i1 %v22, i32 %v4, i32 12
  %v24 = ashr i32 %v23, 1
  %v25 = call i32 @llvm.sadd.sat.i32(i32 %v21, i32 %v24)
  %v26 = getelementptr i32, ptr addrspace(3) %v10, i32 3
  store i32 %v25, ptr addrspace(3) %v26, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.sadd.sat.i32(i32, i32)
