; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0x60000000

; The carry comes from a constant low half, in a saturating add.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(i64 %v0, ptr addrspace(1) %v1) {
entry:
  %zext = zext i64 %v0 to i128
  %shl = shl i128 %zext, 64
  %add = add i128 %shl, 18446744073709551487
  %sadd.sat = call i128 @llvm.sadd.sat.i128(i128 %add, i128 633816838592536312962764177791)
  store i128 %sadd.sat, ptr addrspace(1) %v1, align 8
  ret void
}

declare i128 @llvm.sadd.sat.i128(i128, i128)
