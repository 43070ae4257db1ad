; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-amd-amdpal -mcpu=gfx600 -O2 %s -o -

; Here the register allocator faults on it.
; releases: bad 24; good 22-23
; says: fault [Greedy Register Allocator]
; shows: signal

define amdgpu_gs void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 %v0, ptr addrspace(1) %v1) {
entry:
  %icmp = icmp ne i32 %s2, 0
  br i1 %icmp, label %bb1, label %bb3

bb1:
  %icmp.1 = icmp ne i32 %s1, 0
  %icmp.2 = icmp ne i32 %v0, 0
  br i1 %icmp.1, label %bb2, label %bb3

bb2:
  br label %bb3

bb3:
  %phi = phi i1 [ true, %entry ], [ %icmp.2, %bb1 ], [ false, %bb2 ]
  store i1 %phi, ptr addrspace(1) %v1, align 1
  ret void
}
