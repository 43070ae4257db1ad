; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x3005c46b40

; Both (x & 1) != 0 and (x & 1) == 0 are needed. The first compare is dropped for the SCC of s_and_b32; the
; second then turns that s_and_b32 into s_bitcmp0_b32, which inverts SCC for the first s_cselect_b32 too.
; pass: peephole-opt
; releases: bad 22; good 20-21, 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1) {
entry:
  %and = and i32 %s0, 1
  %insertelement = insertelement <2 x i64> zeroinitializer, i64 1, i32 %and
  store <2 x i64> %insertelement, ptr addrspace(1) %s1, align 16
  ret void
}
