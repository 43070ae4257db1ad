; In each of these v0 may be read while it loads, on a path that cannot be followed. None may pass.
; REQUIRES: llvm-22
; DEFINE: %{mc} = llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %s -o %t.o --defsym
; DEFINE: %{shows} = %exits 3 wavefuzz verify %t.o | FileCheck %s --check-prefix
; RUN: %{mc} SHARED=1 && %{shows} JUMP
; RUN: %{mc} OVERWRITTEN=1 && %{shows} JUMP
; RUN: %{mc} COPIED=1 && %{shows} JUMP
; RUN: %{mc} BRANCHED=1 && %{shows} JUMP
; RUN: %{mc} LOOP=1 && %{shows} JUMP
; RUN: %{mc} LABEL=1 && %{shows} LABEL
; RUN: %{mc} HELPER=1 && %{shows} HELPER
; RUN: %{mc} SHORT=1 && %{shows} STRAY
; RUN: %{mc} UNSIZED=1 && %{shows} STRAY

; JUMP: not checked: the paths through a computed jump
; LABEL: not checked: the path from the end of a function into the code after it
; HELPER: not checked: the calls of a function that does not follow LLVM's convention
; STRAY: not checked: {{[0-9]+}} bytes of code that no function's size covers

; Bytes that do not decode may hide the wait, so its absence is no finding.
; RUN: %{mc} BYTES=1 && %exits 3 wavefuzz verify %t.o --disable undecodable | FileCheck %s --check-prefix BYTES
; BYTES: not checked: the paths through bytes that do not decode

.macro address_of label
  s_getpc_b64 s[2:3]
1:
  s_add_u32 s2, s2, \label-1b
  s_addc_u32 s3, s3, 0
.endm
.macro load
  global_load_dword v0, v[2:3], off
.endm
.macro use
  v_mov_b32 v1, v0
.endm

  .text
  .globl main
  .type main,@function
main:

.ifdef SHARED
  s_cbranch_scc0 .Lother
  address_of .Lend
.Ljump:
  s_setpc_b64 s[2:3]
.Lother:
  load
  address_of .Luse
  s_branch .Ljump
.endif

.ifdef OVERWRITTEN
  load
  address_of .Lend
  s_load_dwordx4 s[0:3], s[4:5], 0
  s_waitcnt lgkmcnt(0)
  s_setpc_b64 s[2:3]
.endif

.ifdef COPIED
  address_of .Lsubroutine
  s_swappc_b64 s[4:5], s[2:3]
  s_mov_b64 s[0:1], s[2:3]
  load
  s_swappc_b64 s[4:5], s[0:1]
  s_endpgm
.Lsubroutine:
  use
  s_setpc_b64 s[4:5]
.endif

.ifdef BRANCHED
  s_call_b64 s[4:5], .Lsubroutine
  use
  load
.Lsubroutine:
  s_setpc_b64 s[4:5]
.endif

.ifdef LOOP
  address_of .Lagain
.Lagain:
  use
  s_cbranch_scc1 .Luse
  load
  s_setpc_b64 s[2:3]
.endif

.ifdef LABEL
  load
  .globl inner
inner:
.endif

.ifdef HELPER
  load
  address_of helper
  s_swappc_b64 s[4:5], s[2:3]
  s_endpgm
  .type helper,@function
helper:
  use
  s_setpc_b64 s[4:5]
  .size helper, .-helper
  .globl rest
rest:
.endif

.ifdef SHORT
  s_endpgm
  .size main, .-main
  load
.endif

.ifdef UNSIZED
  .section .note.GNU-stack
  .text
  load
.endif

.ifdef BYTES
  load
  .long 0xffffffff
  s_waitcnt vmcnt(0)
.endif

.Luse:
  use
.Lend:
  s_endpgm

.ifdef LABEL
  .rodata
  .p2align 6
  .amdhsa_kernel main
    .amdhsa_next_free_vgpr 8
    .amdhsa_next_free_sgpr 8
  .end_amdhsa_kernel
.endif
