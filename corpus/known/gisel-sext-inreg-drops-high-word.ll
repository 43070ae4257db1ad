; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x4000 memory=0x0
;   %s0 = 0
;   %s1 = 0x9eec79c3
;   %v0 = 0x60000070

; G_SEXT_INREG of a uniform i64 from 48 bits is selected as s_bfe_i64 of a pair whose high word is
; IMPLICIT_DEF. The result is right only if that register happens to hold the high word still.
; pass: instruction-select
; releases: bad 21-24; good 20
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i64 inreg %s0, i64 inreg %s1, ptr addrspace(1) %v0) {
entry:
  %urem = urem i64 %s1, 2666297795
  %shl = shl i64 %s0, 16
  %ashr = ashr i64 %shl, 16
  %add = add i64 %urem, %ashr
  store i64 %add, ptr addrspace(1) %v0, align 8
  ret void
}
