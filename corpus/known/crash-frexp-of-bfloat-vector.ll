; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-amd-amdpal -mcpu=gfx600 -O2 %s -o -

; frexp of <5 x bfloat> has no rule on a chip that keeps bfloats in integer registers.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: Do not know how to soft promote this operator's result! [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, <5 x i32> inreg %s2) denormal_fpenv(float: preservesign) {
entry:
  %sitofp = sitofp <5 x i32> %s2 to <5 x bfloat>
  %insertelement = insertelement <5 x bfloat> %sitofp, bfloat 0xR0000, i32 0
  %frexp = call { <5 x bfloat>, <5 x i32> } @llvm.frexp.v5bf16.v5i32(<5 x bfloat> %insertelement)
  %extractvalue = extractvalue { <5 x bfloat>, <5 x i32> } %frexp, 0
  store <5 x bfloat> %extractvalue, ptr addrspace(1) %s1, align 16
  ret void
}

declare { <5 x bfloat>, <5 x i32> } @llvm.frexp.v5bf16.v5i32(<5 x bfloat>)
