; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x5c07
;   %v1 = 0x600000000000

; On gfx6 and gfx7 half is promoted to float and stays so between operations: v_mul_f32 feeds v_add_f32 with
; no v_cvt_f16_f32.
; pass: amdgpu-isel
; releases: bad 10-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/177419
; found by: wavefuzz
; shows: miscompile

define amdgpu_hs void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %fmul = fmul half %v0, 0xH4680
  %fadd = fadd half 0xH49BF, %fmul
  store half %fadd, ptr addrspace(1) %v1, align 2
  ret void
}
