; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 15
;   %v0 = 0x60000000

; The same for s_movreld_b64.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %insertelement = insertelement <16 x i64> zeroinitializer, i64 1, i32 %s0
  store <16 x i64> %insertelement, ptr addrspace(1) %v0, align 128
  ret void
}
