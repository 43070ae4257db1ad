; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -

; A VALU has read s[2:3]. The pass waits for that pair inside the loop, but not behind it, so it likely loses what it
; tracks at the exit.
; pass: amdgpu-wait-sgpr-hazards
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: sgpr-read-valu-write

@shared.bf5dee = internal addrspace(3) global [16389 x i8] undef, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %s0, ptr addrspace(3) %s1) "amdgpu-flat-work-group-size"="256,256" !reqd_work_group_size !{i32 256, i32 1, i32 1} {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  %mul = mul i32 %workitem.id.x, 16
  store <4 x i32> zeroinitializer, ptr addrspace(3) %s1, align 16
  %workgroup.id.x = call i32 @llvm.amdgcn.workgroup.id.x()
  %mul.1 = mul i32 %workgroup.id.x, 16
  %add = add i32 %workitem.id.x, %mul.1
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %add
  br label %bb1

bb1:
  %icmp = icmp eq i32 %mul, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %insertelement = insertelement <2 x i32> zeroinitializer, i32 %mul, i32 0
  %uadd.with.overflow = call { <2 x i32>, <2 x i1> } @llvm.uadd.with.overflow.v2i32(<2 x i32> <i32 1, i32 1>, <2 x i32> %insertelement)
  %extractvalue = extractvalue { <2 x i32>, <2 x i1> } %uadd.with.overflow, 1
  %extractvalue.1 = extractvalue { <2 x i32>, <2 x i1> } %uadd.with.overflow, 0
  %sshl.sat = call <2 x i32> @llvm.sshl.sat.v2i32(<2 x i32> <i32 1, i32 1>, <2 x i32> %extractvalue.1)
  store <2 x i32> %sshl.sat, ptr addrspace(3) @shared.bf5dee, align 8
  %zext = zext <2 x i1> %extractvalue to <2 x i32>
  store <2 x i32> %zext, ptr addrspace(1) %address, align 8
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare { <2 x i32>, <2 x i1> } @llvm.uadd.with.overflow.v2i32(<2 x i32>, <2 x i32>)
declare <2 x i32> @llvm.sshl.sat.v2i32(<2 x i32>, <2 x i32>)
