; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O3 -global-isel %s -o -
; v_cmp_gt_i64 vcc, v[4:5], v[0:1] reads v5 and v1, which were written on either side of a change of EXEC with
; two VALUs between, and has no wait. The pass keeps only the last write of each whole operand, so the later
; write of v4 hides that of v5.
; pass: post-RA-hazard-rec
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: partial-forward

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, i32 inreg %s2, i32 %v0, i32 %v1, ptr addrspace(1) %v2) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  store i128 0, ptr addrspace(1) %s1, align 16
  br label %bb3

bb2:
  %zext = zext i32 %v0 to i128
  %add = add i128 %zext, 1
  br label %bb3

bb3:
  %phi = phi i128 [ 0, %bb1 ], [ %add, %bb2 ]
  %icmp.1 = icmp ne i32 %s2, 0
  br i1 %icmp.1, label %bb4, label %bb5

bb4:
  %bitcast = bitcast <4 x i32> <i32 1, i32 1, i32 1, i32 1> to i128
  %shl = shl i128 %phi, 96
  %smax = call i128 @llvm.smax.i128(i128 %bitcast, i128 %shl)
  store i128 %smax, ptr addrspace(1) %v2, align 8
  br label %bb5

bb5:
  ret void
}

declare i128 @llvm.smax.i128(i128, i128)
