; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -O2 -global-isel %s -o -

; The legalizer never ends on this phi of i65 values from smax, smin and a select. Each of those alone is
; legalized; the cause was not traced further.
; pass: legalizer
; releases: bad 22; good none
; found by: wavefuzz
; shows: does-not-finish

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1, ptr addrspace(1) %s2, i32 %s3, float %s4, i32 %s5, i65 %s6) "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %mul = mul i32 %workitem.id.x, 16
  %address = getelementptr i32, ptr addrspace(1) %s1, i32 %mul
  %icmp = icmp ule i32 %s3, %s0
  %address.1 = getelementptr i32, ptr addrspace(1) %s2, i32 704
  %address.2 = getelementptr i32, ptr addrspace(1) %address.1, i32 %workitem.id.x
  %load = load i32, ptr addrspace(1) %address.2, align 4
  %add = add i32 %load, %s3
  %insertelement = insertelement <3 x i32> undef, i32 %add, i32 0
  %address.3 = getelementptr i32, ptr addrspace(1) %s2, i32 640
  %address.4 = getelementptr i32, ptr addrspace(1) %address.3, i32 %workitem.id.x
  %load.1 = load i32, ptr addrspace(1) %address.4, align 4
  %add.1 = add i32 %load.1, %s0
  %insertelement.1 = insertelement <3 x i32> %insertelement, i32 %add.1, i32 1
  %insertelement.2 = insertelement <3 x i32> %insertelement.1, i32 %add.1, i32 2
  %bitcast = bitcast <3 x i32> %insertelement.2 to i96
  %trunc = trunc i96 %bitcast to i65
  %smax = call i65 @llvm.smax.i65(i65 %trunc, i65 0)
  %smin = call i65 @llvm.smin.i65(i65 %smax, i65 255)
  br i1 %icmp, label %bb1, label %bb4

bb1:
  br i1 %icmp, label %bb2, label %bb3

bb2:
  %address.5 = getelementptr i32, ptr addrspace(1) %s2, i32 512
  %address.6 = getelementptr i32, ptr addrspace(1) %address.5, i32 %workitem.id.x
  %load.2 = load float, ptr addrspace(1) %address.6, align 4
  %fcmp = fcmp ogt float %s4, %load.2
  %icmp.1 = icmp uge i32 %s5, %s0
  %select = select i1 %icmp.1, i65 35, i65 %s6
  br i1 %fcmp, label %bb3, label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi i65 [ %smin, %entry ], [ %select, %bb2 ], [ %smax, %bb3 ]
  %zext = zext i65 %phi to i96
  %address.7 = getelementptr i32, ptr addrspace(1) %address, i32 12
  store i96 %zext, ptr addrspace(1) %address.7, align 16
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i65 @llvm.smax.i65(i65, i65)
declare i65 @llvm.smin.i65(i65, i65)
