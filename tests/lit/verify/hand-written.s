; Kernels as rocBLAS's generator writes them: no sizes, zeros between them, long branches by a register, and
; subroutines inside the kernel.
; REQUIRES: llvm-22
; RUN: llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %s -o %t.o
; RUN: %exits 1 wavefuzz verify %t.o | FileCheck %s --implicit-check-not=error: --implicit-check-not=incomplete
; RUN: llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj --defsym=LOST=1 %s -o %t.lost.o
; RUN: %exits 1 wavefuzz verify %t.lost.o | FileCheck %s --check-prefix=LOST

.macro kernel name
  .rodata
  .p2align 6
  .amdhsa_kernel \name
    .amdhsa_next_free_vgpr 8
    .amdhsa_next_free_sgpr 40
  .end_amdhsa_kernel
  .text
  .p2alignl 8, 0
  .globl \name
  .type \name,@function
\name:
.endm

; The offset counts from the instruction after next.
.macro address_of offset, low, high
  s_getpc_b64 s[\low:\high]
  s_add_i32 s8, \offset, 4
  s_add_u32 s\low, s\low, s8
  s_addc_u32 s\high, s\high, 0
.endm

; The load is still pending where the branch lands, and s[30:31] is no return address.
; CHECK: error: {{.*}}: v1 [wait-vm-raw]
; CHECK: s_setpc_b64 s[30:31] ; taken
; CHECK-NEXT: v_mov_b32_e32 v2, v1
kernel long_branch
  global_load_dword v1, v[4:5], off
  address_of 16, 30, 31
  s_setpc_b64 s[30:31]
  s_endpgm
  v_mov_b32 v2, v1
  s_endpgm

; Backwards, where the sign of the offset chooses between two jumps.
; CHECK: error: {{.*}}: v3 [wait-vm-raw]
kernel signed_branch
  v_mov_b32 v2, v3
  global_load_dword v3, v[4:5], off
  s_getpc_b64 s[10:11]
  s_add_i32 s8, -20, 4
  s_cmp_ge_i32 s8, 0
  s_cbranch_scc1 1f
  s_abs_i32 s8, s8
  s_sub_u32 s10, s10, s8
  s_subb_u32 s11, s11, 0
  s_setpc_b64 s[10:11]
1:
  s_add_u32 s10, s10, s8
  s_addc_u32 s11, s11, 0
  s_setpc_b64 s[10:11]

; Either of two subroutines is called twice. v6 is pending only across the second call, which must not be held
; against the code after the first. One subroutine reads it.
; CHECK: error: {{.*}}: v6 [wait-vm-raw]
; CHECK: v_mov_b32_e32 v0, v6
kernel subroutines
  address_of 52, 12, 13
  s_cbranch_vccz 1f
  address_of 44, 12, 13
1:
  s_swappc_b64 s[30:31], s[12:13]
  v_mov_b32 v7, v6
  global_load_dword v6, v[4:5], off
  s_swappc_b64 s[30:31], s[12:13]
  s_endpgm
  v_mov_b32 v0, 0
  s_setpc_b64 s[30:31]
  s_nop 0
  v_mov_b32 v0, v6
  s_setpc_b64 s[30:31]

; CHECK: 3 errors in 41 instructions of 3 functions{{$}}

; LOST: incomplete: not checked: the paths through a computed jump
.ifdef LOST
kernel lost
  s_setpc_b64 s[30:31]
.endif
