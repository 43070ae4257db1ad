; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x30fffffff0
;   %s1 = 0x3984948e
;   %s2 = 0x32094502
;   %s3 = 0

; With the extraction of a kernel argument.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, i32 %s1, i32 %s2, i32 %s3) {
entry:
  switch i32 %s1, label %bb1 [
    i32 1, label %bb2
    i32 0, label %bb3
  ]

bb1:
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi i32 [ %s2, %bb1 ], [ 0, %bb2 ], [ %s3, %bb3 ]
  store i32 %phi, ptr addrspace(1) %s0, align 4
  ret void
}
