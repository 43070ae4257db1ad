; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x100f1642c0
;   %s1[0] = 0
;   %s1[1] = 0

; umax - umin is an unsigned absolute difference. As the subtraction cannot wrap, it is expanded as abs(a -
; b), which negates a difference that has its top bit set.
; pass: amdgpu-isel
; releases: bad 20-23; good 12-19, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0, <2 x i32> %s1) {
entry:
  %insertelement = insertelement <2 x i32> %s1, i32 0, i32 1
  %bitcast = bitcast <2 x i32> %insertelement to i64
  %umax = call i64 @llvm.umax.i64(i64 %bitcast, i64 -4353518269725230746)
  %umin = call i64 @llvm.umin.i64(i64 %bitcast, i64 -4353518269725230746)
  %sub = sub i64 %umax, %umin
  store i64 %sub, ptr addrspace(1) %s0, align 8
  ret void
}

declare i64 @llvm.umax.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
