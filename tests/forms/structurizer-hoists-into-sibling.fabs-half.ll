; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x0
;   %v0 = 7
;   %v1 = 0x60000000

; With fabs of a half.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(half inreg %s0, i32 %v0, ptr addrspace(1) %v1) {
entry:
  switch i32 %v0, label %bb1 [
    i32 1, label %bb3
    i32 0, label %bb2
  ]

bb1:
  %fabs = call half @llvm.fabs.f16(half %s0)
  br label %bb4

bb2:
  br label %bb4

bb3:
  br label %bb4

bb4:
  %phi = phi half [ %fabs, %bb1 ], [ 0xH0000, %bb2 ], [ 0xH3C00, %bb3 ]
  store half %phi, ptr addrspace(1) %v1, align 2
  ret void
}

declare half @llvm.fabs.f16(half)
