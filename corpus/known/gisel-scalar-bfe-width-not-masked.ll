; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; The width of a uniform ubfe or sbfe is shifted into the operand of s_bfe with no mask. That reads 7 bits of it,
; while v_bfe and LLVM's own folding read 5.
; pass: amdgpu-regbanklegalize
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main() {
entry:
  %ubfe = call i32 @llvm.amdgcn.ubfe.i32(i32 2147483587, i32 0, i32 2147483587)
  %bitcast = bitcast i32 %ubfe to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.ubfe.i32(i32, i32, i32)
