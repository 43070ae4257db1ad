; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.06-- -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %v0 = 170
;   %v1 = 0x60000000

; NIR takes the upper bound of a signed shift of 8 or 16 bits from that of an unsigned one, and so believes
; that the top bits are clear. Here an unsigned shift of it becomes 0.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %trunc = trunc i32 %v0 to i8
  %ashr = ashr i8 %trunc, 6
  %lshr = lshr i8 %ashr, 2
  store i8 %lshr, ptr addrspace(1) %v1, align 1
  ret void
}
