; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 -global-isel %s -o -

; An insertelement at an index in a VGPR becomes selects, and the inserted value is given the VGPR bank in
; place. Its earlier users were mapped as scalar, which gives s_bfe_u32 s3, v31, s3.
; pass: regbankselect
; releases: bad 15-22; good 23-24
; found by: wavefuzz
; shows: machine-verifier illegal-operand compiler-error

define amdgpu_kernel void @main(i32 %s0, ptr addrspace(1) %s1, ptr addrspace(1) %s2, ptr addrspace(1) %s3) {
entry:
  store <4 x i32> zeroinitializer, ptr addrspace(1) %s1, align 16
  %lshr = lshr i32 %s0, 1
  %and = and i32 %lshr, 1
  %address = getelementptr i32, ptr addrspace(1) %s2, i32 %and
  %load = load i32, ptr addrspace(1) %address, align 4
  %insertelement = insertelement <32 x i32> zeroinitializer, i32 %s0, i32 %load
  store <32 x i32> %insertelement, ptr addrspace(1) %s3, align 128
  ret void
}
