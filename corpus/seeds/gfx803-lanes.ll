; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -

define amdgpu_gs void @main(i32 inreg %v0, i32 inreg %v1, i32 inreg %v2, ptr addrspace(7) inreg %fat.base, i32 %v4, ptr addrspace(1) %out) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %v6 = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %v7 = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %v6)
  %v8 = mul i32 %v7, 16
  %v9 = getelementptr i32, ptr addrspace(7) %fat.base, i32 %v8
  %v10 = and i32 %v1, 63
  %v11 = call i32 @llvm.amdgcn.writelane(i32 %v0, i32 %v10, i32 %v4)
  %v12 = call i32 @llvm.amdgcn.readfirstlane(i32 %v11)
  %v13 = and i32 %v12, 8388607
  %v14 = lshr i32 %v10, 8
  %v15 = and i32 %v14, 8388607
  %v16 = call i32 @llvm.ssub.sat.i32(i32 %v13, i32 %v15)
  store i32 %v16, ptr addrspace(1) %out, align 4
  call void @llvm.amdgcn.s.sendmsg(i32 802, i32 32767) convergent
  call void @llvm.amdgcn.s.sendmsg(i32 274, i32 -1) convergent
  call void @llvm.amdgcn.s.sendmsg(i32 50, i32 -1)
  call void @llvm.amdgcn.s.sendmsg(i32 18, i32 32767)
  %v22 = add i32 %v2, %v16
  %v23 = call i32 @llvm.amdgcn.readfirstlane(i32 %v22)
  store i32 %v23, ptr addrspace(7) %v9, align 4
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.amdgcn.mbcnt.hi(i32, i32)
declare i32 @llvm.amdgcn.writelane(i32, i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.ssub.sat.i32(i32, i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
