; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O3 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0x801df3f7c0
;   %v1 = 0xffff7fffffff

; The borrow comes from a constant low half, in a saturating subtraction.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs void @main(ptr addrspace(1) %v0, i64 %v1) {
entry:
  %zext = zext i64 %v1 to i128
  %shl = shl i128 %zext, 64
  %usub.sat = call i128 @llvm.usub.sat.i128(i128 %shl, i128 20282100120984585858264355307776)
  store i128 %usub.sat, ptr addrspace(1) %v0, align 16
  ret void
}

declare i128 @llvm.usub.sat.i128(i128, i128)
