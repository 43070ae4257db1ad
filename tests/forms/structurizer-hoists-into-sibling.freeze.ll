; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x200 memory=0x0
;   %s0 = 0x802be901c0
;   %s1 = 1
;   %s2 = 0
;   %s3 = 0
;   %v0 = 1

; With a freeze, and a phi of two values.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 inreg %s3, i32 %v0) {
entry:
  %icmp = icmp ne i32 %s3, 0
  %icmp.1 = icmp ne i32 %s1, 0
  br i1 %icmp.1, label %bb1, label %bb4

bb1:
  br i1 %icmp, label %bb2, label %bb3

bb2:
  store i32 0, ptr addrspace(1) %s0, align 4
  br label %bb3

bb3:
  %icmp.2 = icmp ne i32 %v0, 0
  br i1 %icmp.2, label %bb4, label %bb5

bb4:
  %freeze = freeze i32 %s2
  br label %bb5

bb5:
  %phi = phi i32 [ 1, %bb3 ], [ %freeze, %bb4 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
