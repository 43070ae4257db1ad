; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 %s -o -

define amdgpu_gs float @main(<4 x i32> inreg %buffer, i32 inreg %v1, i32 inreg %reserved, i32 %v3, half %v4, i32 %v5, i32 %v6) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v7 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v8 = mul i32 %v7, 64
  %v9 = inttoptr i32 256 to ptr addrspace(3)
  %v10 = mul i32 %v7, 16
  %v11 = getelementptr i32, ptr addrspace(3) %v9, i32 %v10
  %v12 = add i32 %v8, 16
  %v13 = and i32 %v3, 16384
  %v14 = call i32 @llvm.amdgcn.readfirstlane(i32 %v13)
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 29, <4 x i32> %buffer, i32 %v12, i32 %v14, i32 0)
  %v16 = call half @llvm.fabs.f16(half %v4)
  %v17 = getelementptr i8, ptr addrspace(3) %v11, i32 61
  store half %v16, ptr addrspace(3) %v17, align 1
  %v19 = and i32 %v5, 7
  %v20 = mul i32 %v19, 4
  %v21 = add i32 %v8, %v20
  %v22 = and i32 %v19, 16384
  %v23 = call i32 @llvm.amdgcn.readfirstlane(i32 %v22)
  call void @llvm.amdgcn.raw.buffer.store.f32(float -4.0, <4 x i32> %buffer, i32 %v21, i32 %v23, i32 0)
  %v25 = icmp sge i32 %v6, %v1
  %v26 = select i1 %v25, i32 2130706432, i32 -621974537
  %v27 = add i32 2130706432, %v26
  %v28 = bitcast i32 %v27 to float
  ret float %v28
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare half @llvm.fabs.f16(half)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
