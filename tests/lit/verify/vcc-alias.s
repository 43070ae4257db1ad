; The pair for vcc-alias. Only an assembled kernel descriptor says which SGPRs hold VCC: this kernel is
; given 16, so they are s14 and s15.
; REQUIRES: llvm-22
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %s -o %t.bad.o
; RUN: wavefuzz verify --advisory %t.bad.o | FileCheck %s --check-prefix=BAD
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj --defsym PADDED=1 %s -o %t.ok.o
; RUN: wavefuzz verify --advisory %t.ok.o | FileCheck %s --check-prefix=OK

; BAD: bad.o:0x4: advisory: {{.*}} [vcc-alias]
; OK: {{^}}0 errors in 4 instructions

.globl main
.type main,@function
main:
  v_cmp_eq_u32_e32 vcc, v0, v1
.ifdef PADDED
  s_nop 0
.endif
  v_mov_b32_e32 v2, s14
  s_endpgm

.rodata
.p2align 6
.amdhsa_kernel main
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
