; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 -global-isel %s -o -

; The combiner never ends on ((x & 63) | 7) << 4 of a <2 x i8>. Likely two rules undo each other; which ones was
; not found.
; pass: amdgpu-prelegalizer-combiner
; releases: bad 24; good 22-23
; upstream: https://github.com/llvm/llvm-project/pull/222482
; found by: wavefuzz
; shows: does-not-finish

define amdgpu_vs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %trunc = trunc i32 %s0 to i8
  %insertelement = insertelement <2 x i8> zeroinitializer, i8 %trunc, i32 0
  %and = and <2 x i8> %insertelement, <i8 63, i8 63>
  %or = or <2 x i8> %and, <i8 7, i8 7>
  %shl = shl <2 x i8> %or, <i8 4, i8 4>
  store <2 x i8> %shl, ptr addrspace(1) %v0, align 2
  ret void
}
