; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0x60000000

; v_or_b32 of x and -1, here the high word of an i64, is turned into a move. The wrong operand is removed,
; which leaves v_mov_b32 v1, v1.
; pass: si-fold-operands
; releases: bad 17-22; good 23-24
; upstream: https://github.com/llvm/llvm-project/pull/189655
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i64 %v0, ptr addrspace(1) %v1) {
entry:
  %or = or i64 -513, %v0
  store i64 %or, ptr addrspace(1) %v1, align 8
  ret void
}
