; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x20 memory=0x0
;   %v0 = 0x7c00
;   %v1 = 0x3002d69d40

; A saturating conversion of a half to more than 32 bits is done in 32 bits and extended. Every finite half
; fits, but an infinity gives the limit of an i32 instead of that of the result.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; upstream: https://github.com/llvm/llvm-project/pull/215567
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %fptoui.sat = call i64 @llvm.fptoui.sat.i64.f16(half %v0)
  store i64 %fptoui.sat, ptr addrspace(1) %v1, align 8
  ret void
}

declare i64 @llvm.fptoui.sat.i64.f16(half)
