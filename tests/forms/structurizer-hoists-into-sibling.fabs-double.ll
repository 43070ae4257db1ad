; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x1000000 memory=0x0
;   %s0 = 0
;   %s1 = 0x406fffffffffffff
;   %s2 = 0x3038edc540
;   %s3 = 0.0
;   %v0 = 0x7f00ff03

; With fabs of a double.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(i32 inreg %s0, double inreg %s1, ptr addrspace(1) inreg %s2, double inreg %s3, i32 %v0) {
entry:
  switch i32 %v0, label %bb1 [
    i32 0, label %bb2
    i32 2, label %bb4
    i32 3, label %bb3
  ]

bb1:
  %fabs = call double @llvm.fabs.f64(double %s1)
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi double [ %fabs, %bb1 ], [ %s3, %bb2 ], [ 0.0, %entry ], [ %s1, %bb3 ]
  store double %phi, ptr addrspace(1) %s2, align 8
  ret void
}

declare double @llvm.fabs.f64(double)
