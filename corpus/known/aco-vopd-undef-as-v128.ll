; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %v0 = 0
;   %v1 = 0
;   %v2 = 0x60000000

; An undefined operand of a dual instruction is encoded as v128, far beyond the allotted registers. Only an
; undefined value depends on it, so it may be harmless.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, i32 %v1, ptr addrspace(1) %v2) {
entry:
  %insertelement = insertelement <8 x i32> undef, i32 0, i32 0
  %insertelement.1 = insertelement <8 x i32> %insertelement, i32 %v1, i32 1
  %insertelement.2 = insertelement <8 x i32> %insertelement.1, i32 %v1, i32 2
  %insertelement.3 = insertelement <8 x i32> %insertelement.2, i32 %v0, i32 4
  %bitcast = bitcast <8 x i32> %insertelement.3 to <4 x i64>
  %add = add <4 x i64> %bitcast, <i64 1, i64 1, i64 1, i64 1>
  store <4 x i64> %add, ptr addrspace(1) %v2, align 32
  ret void
}
