; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -mattr=+wavefrontsize64 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %v0 = 0xbc00
;   %v1 = 0x2100000070

; fptosi.sat of a half to i64 is narrowed to 32 bits, and then extended as if it were unsigned: v_mov_b32 v4, 0
; is the high word of -1.
; pass: legalizer
; releases: bad 24; good none; unchecked 22-23
; upstream: https://github.com/llvm/llvm-project/pull/215567
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs void @main(half %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fptosi.sat = call i64 @llvm.fptosi.sat.i64.f16(half %v0)
  store i64 %fptosi.sat, ptr addrspace(1) %v1, align 8
  ret void
}

declare i64 @llvm.fptosi.sat.i64.f16(half)
