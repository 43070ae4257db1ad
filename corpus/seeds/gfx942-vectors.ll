; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -

define amdgpu_gs void @main(i32 inreg %v0, i32 inreg %v1, i32 inreg %v2, i32 inreg %v3, i32 inreg %reserved, i32 inreg %reserved.1, ptr addrspace(1) inreg %out.base) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v7 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v8 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v7)
  %v9 = inttoptr i32 256 to ptr addrspace(3)
  %v10 = mul i32 %v8, 16
  %v11 = getelementptr i32, ptr addrspace(3) %v9, i32 %v10
  %v12 = mul i32 %v8, 16
  %v13 = getelementptr i32, ptr addrspace(1) %out.base, i32 %v12
  %v14 = icmp slt i32 %v0, %v1
  %v15 = trunc i32 %v2 to i8
  %v16 = select i1 %v14, i8 126, i8 %v15
  %v17 = insertelement <4 x i8> <i8 1, i8 6, i8 63, i8 -1>, i8 %v16, i32 0
  %v18 = bitcast i32 %v3 to <4 x i8>
  %v19 = and i32 %v3, 3
  %v20 = extractelement <4 x i8> %v18, i32 %v19
  %v21 = insertelement <4 x i8> %v17, i8 %v20, i32 2
  %v22 = bitcast i32 %v19 to <4 x i8>
  %v23 = extractelement <4 x i8> %v22, i32 3
  %v24 = insertelement <4 x i8> %v21, i8 %v23, i32 3
  %v25 = getelementptr i32, ptr addrspace(3) %v11, i32 7
  store <4 x i8> %v24, ptr addrspace(3) %v25, align 4
  %v27 = trunc i32 %v1 to i8
  %v28 = and i8 %v27, 1
  %v29 = and i8 %v28, 1
  %v30 = mul i8 %v28, %v29
  store i8 %v30, ptr addrspace(1) %v13, align 1
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
