; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O1 -global-isel %s -o -

; A uniform value that is inserted at a variable index stays in its SGPR: v_movreld_b32 v0, s0. With M0 that
; makes two scalar values, where the constant bus carries one.
; pass: instruction-select
; releases: bad 15-22; good 11-14, 23-24
; found by: wavefuzz
; shows: const-bus machine-verifier does-not-assemble

define amdgpu_cs void @main(i32 inreg %s0, <8 x i32> %v0, ptr addrspace(1) %v1) {
entry:
  %insertelement = insertelement <8 x i32> %v0, i32 %s0, i32 %s0
  store <8 x i32> %insertelement, ptr addrspace(1) %v1, align 32
  ret void
}
