; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-- -mcpu=gfx1030 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0x60000000

; A 16-bit bitreverse is a v_bfrev_b32 and a shift right by 16. When a shift left by 8 follows, the code is one
; v_bfrev_b32 into BYTE_1, and the shift right is lost.
; pass: si-peephole-sdwa
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i16 %v0, ptr addrspace(1) %v1) {
entry:
  %bitreverse = call i16 @llvm.bitreverse.i16(i16 %v0)
  %shl = shl i16 %bitreverse, 8
  store i16 %shl, ptr addrspace(1) %v1, align 2
  ret void
}

declare i16 @llvm.bitreverse.i16(i16)
