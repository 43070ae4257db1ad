; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0x422f
;   %s0[1] = 513
;   %v0 = 0x800e8e6c80

; With true16, the high element of a uniform <2 x i16> is taken as the hi16 part of an SGPR, which no
; instruction can name. Here the index is lost, and both sums read the low half of s0.
; pass: instruction-select
; releases: bad 21-22; good 17-20, 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs void @main(<2 x i16> inreg %s0, ptr addrspace(1) %v0) {
entry:
  %uadd.with.overflow = call { <2 x i16>, <2 x i1> } @llvm.uadd.with.overflow.v2i16(<2 x i16> %s0, <2 x i16> <i16 32767, i16 -14919>)
  %extractvalue = extractvalue { <2 x i16>, <2 x i1> } %uadd.with.overflow, 1
  %sext = sext <2 x i1> %extractvalue to <2 x i32>
  store <2 x i32> %sext, ptr addrspace(1) %v0, align 8
  ret void
}

declare { <2 x i16>, <2 x i1> } @llvm.uadd.with.overflow.v2i16(<2 x i16>, <2 x i16>)
