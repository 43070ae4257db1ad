; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x3005c46b40

; LLVM 22: insertelement at index (x & 1) needs both 'idx == 0' and 'idx == 1'. One s_bitcmp0_b32 is left, and
; both s_cselect_b32 read it: the second compare was removed as redundant.
; shows: miscompile

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1) {
entry:
  %and = and i32 %s0, 1
  %insertelement = insertelement <2 x i64> zeroinitializer, i64 1, i32 %and
  store <2 x i64> %insertelement, ptr addrspace(1) %s1, align 16
  ret void
}
