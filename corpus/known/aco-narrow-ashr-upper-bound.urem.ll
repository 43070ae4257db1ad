; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-amd-amdpal -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0
;   %s0 = 0
;   %s1 = -1
;   %v0 = 0x60000000

; NIR takes the upper bound of a signed shift of 8 or 16 bits from that of an unsigned one, and so believes
; that the top bits are clear. Here the remainder is dropped.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 inreg %s0, i16 inreg %s1, ptr addrspace(1) %v0) {
entry:
  %ashr = ashr i16 %s1, 1
  %urem = urem i16 %ashr, -13754
  store i16 %urem, ptr addrspace(1) %v0, align 2
  ret void
}
