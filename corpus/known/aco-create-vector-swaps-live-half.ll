; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x0
;   %v1 = 0x77ff
;   %v2 = 0x102ac18590

; p_create_vector is lowered to a swap of two halves, though one of them is read again afterwards.
; pass: ACO
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(half %v0, half %v1, ptr addrspace(1) %v2) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %insertelement = insertelement <7 x half> zeroinitializer, half %v0, i32 0
  %insertelement.1 = insertelement <7 x half> %insertelement, half %v1, i32 1
  %insertelement.2 = insertelement <7 x half> %insertelement.1, half %v1, i32 2
  %insertelement.3 = insertelement <7 x half> %insertelement.2, half %v1, i32 3
  %insertelement.4 = insertelement <7 x half> %insertelement.3, half %v0, i32 5
  %fadd = fadd <7 x half> %insertelement.4, zeroinitializer
  %fadd.1 = fadd <7 x half> %fadd, zeroinitializer
  store <7 x half> %fadd.1, ptr addrspace(1) %v2, align 16
  ret float 0.0
}
