; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O3 %s -o -

; Two 16-bit moves become a v_perm_b32 that reads a register which is not defined.
; pass: si-post-ra-16bit-mov-folding
; releases: bad 24; good 22-23
; says: Using an undefined physical register [SI post-RA 16bit Mov Folding]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps void @main(bfloat %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %insertelement = insertelement <7 x bfloat> undef, bfloat %v0, i32 2
  %insertelement.1 = insertelement <7 x bfloat> %insertelement, bfloat 0xR0000, i32 0
  %frexp = call { <7 x bfloat>, <7 x i32> } @llvm.frexp.v7bf16.v7i32(<7 x bfloat> %insertelement.1)
  %extractvalue = extractvalue { <7 x bfloat>, <7 x i32> } %frexp, 0
  %fadd = fadd <7 x bfloat> %extractvalue, zeroinitializer
  store <7 x bfloat> %fadd, ptr addrspace(1) %v1, align 16
  ret void
}

declare { <7 x bfloat>, <7 x i32> } @llvm.frexp.v7bf16.v7i32(<7 x bfloat>)
