; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x0
;   %s1 = 0x60000000

; The negation is a modifier of v_pack_b32_f16.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_kernel void @main(half %s0, ptr addrspace(1) %s1) {
entry:
  %fsub = fsub half 0xH0000, %s0
  %insertelement = insertelement <7 x half> zeroinitializer, half %fsub, i32 0
  store <7 x half> %insertelement, ptr addrspace(1) %s1, align 16
  ret void
}
