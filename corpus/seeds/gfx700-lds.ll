; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -

define amdgpu_gs void @main(i32 inreg %v0, i32 inreg %v1, ptr addrspace(1) inreg %out.base) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v3 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v4 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v3)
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
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
