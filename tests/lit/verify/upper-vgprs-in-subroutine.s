; A kernel's own subroutine follows no convention, so high bits that are set at its call are no error.

; RUN: %exits 3 wavefuzz verify -mcpu=gfx1250 %s 2>&1 | FileCheck %s --implicit-check-not=error:
; CHECK: the high bits of VGPR numbers across a call of a subroutine

.text
.globl k
.type k,@function
k:
  s_set_vgpr_msb 0x40
  s_call_i64 s[4:5], .Lsubroutine
  s_endpgm
.Lsubroutine:
  v_mov_b32 v5, v6
  s_setpc_b64 s[4:5]
