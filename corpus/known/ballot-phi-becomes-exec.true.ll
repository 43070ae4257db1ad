; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-amd-amdhsa -mcpu=gfx906 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x100 memory=0x0
;   %v0 = 0x60000008
;   %v1 = 0
;   %v2 = 0

; With GlobalISel a phi of the constant true is enough.
; releases: bad 23-24; good 22
; shows: miscompile

define void @main(ptr addrspace(1) %v0, i32 %v1, i32 %v2) {
entry:
  %icmp = icmp ne i32 %v2, 0
  br label %bb1

bb1:
  %phi = phi i1 [ %icmp, %entry ], [ true, %bb1 ]
  store i1 %phi, ptr addrspace(1) %v0, align 1
  %icmp.1 = icmp ne i32 %v1, 0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  ret void
}
