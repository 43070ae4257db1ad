; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x161d
;   %s0 = 0x3018c49a00
;   %s1 = 0
;   %s2 = 0
;   %s3 = 0

; The v_cndmask_b32 instructions of a uniform select have no dependence on SI_END_CF, and are scheduled ahead
; of it. They run before s_or_b64 restores EXEC after the loop, and write nothing.
; pass: amdgpu-isel
; releases: bad 20-22; good 12-19, 23; other 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1, i32 %s2, i32 %s3) {
entry:
  %workitem.id.x = call i32 @llvm.amdgcn.workitem.id.x()
  br label %bb1

bb1:
  %icmp = icmp eq i32 1, %workitem.id.x
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %icmp.1 = icmp ne i32 %s3, 0
  %icmp.2 = icmp ne i32 %s2, 0
  %icmp.3 = icmp ne i32 %s1, 0
  %and = and i1 %icmp.2, %icmp.3
  %select = select i1 %icmp.2, i1 %icmp.1, i1 %and
  %zext = zext i1 %select to i32
  store i32 %zext, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
