; REQUIRES: llvm-22
; RUN: %native verde | FileCheck %s --check-prefixes=CHECK,BOUND
; RUN: %native gfx700 | FileCheck %s --check-prefixes=CHECK,BOUND
; RUN: %native tonga | FileCheck %s --check-prefixes=CHECK,BOUND,NOP,FLAT
; RUN: %native gfx900 | FileCheck %s --check-prefixes=CHECK,NOP,FREE
; RUN: %native gfx1010 | FileCheck %s --check-prefixes=CHECK,FREE,VS
; RUN: %native gfx1030 | FileCheck %s --check-prefixes=CHECK,FREE,VS
; RUN: %native gfx1030 -mattr=+wavefrontsize64 | FileCheck %s --check-prefixes=CHECK,FREE,VS

; CHECK-LABEL: {{^}}names:
; CHECK-NEXT: s_mov_b32 m0, 0
; NOP-NEXT:   s_nop 0
; CHECK-NEXT: s_sendmsg sendmsg(MSG_INTERRUPT)
; CHECK-NEXT: s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 0)
; CHECK-NEXT: s_sendmsg sendmsg(MSG_GS, GS_OP_CUT, 1)
; CHECK-NEXT: s_sendmsghalt sendmsg(MSG_GS, GS_OP_EMIT_CUT, 2)
; CHECK-NEXT: s_sendmsghalt sendmsg(MSG_GS_DONE, GS_OP_NOP)
; CHECK-NEXT: s_sendmsg sendmsg(13, 0, 0)
; CHECK-NEXT: s_endpgm
define amdgpu_gs void @names() {
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 0)
  call void @llvm.amdgcn.s.sendmsg(i32 274, i32 0)
  call void @llvm.amdgcn.s.sendmsghalt(i32 562, i32 0)
  call void @llvm.amdgcn.s.sendmsghalt(i32 3, i32 0)
  call void @llvm.amdgcn.s.sendmsg(i32 13, i32 0)
  ret void
}

; CHECK-LABEL: {{^}}old_names:
; CHECK-NEXT: s_mov_b32 m0, s0
; NOP-NEXT:   s_nop 0
; CHECK-NEXT: s_sendmsg sendmsg(MSG_GS_DONE, GS_OP_NOP)
; CHECK-NEXT: s_mov_b32 m0, s1
; NOP-NEXT:   s_nop 0
; CHECK-NEXT: s_sendmsghalt sendmsg(MSG_INTERRUPT)
; CHECK-NEXT: s_endpgm
define amdgpu_gs void @old_names(i32 inreg %a, i32 inreg %b) {
  call void @llvm.SI.sendmsg(i32 3, i32 %a)
  call void @llvm.SI.sendmsghalt(i32 1, i32 %b)
  ret void
}

; CHECK-LABEL: {{^}}value_in_vgpr:
; CHECK-NEXT: v_readfirstlane_b32 [[VALUE:s[0-9]+]], v0
; CHECK-NEXT: s_mov_b32 m0, [[VALUE]]
; NOP-NEXT:   s_nop 0
; CHECK-NEXT: s_sendmsg
; CHECK-NEXT: s_sendmsg
define amdgpu_gs void @value_in_vgpr(i32 %a) {
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %a)
  call void @llvm.amdgcn.s.sendmsg(i32 18, i32 %a)
  ret void
}

; Up to gfx8, LDS takes its bound from M0.
; CHECK-LABEL: {{^}}around_lds:
; CHECK:      s_sendmsg
; BOUND-NEXT: s_mov_b32 m0, -1
; CHECK-NEXT: ds_write_b32 v0, v1
; CHECK-NEXT: s_waitcnt lgkmcnt(0)
; BOUND-NEXT: s_mov_b32 m0, s0
; FLAT-NEXT:  s_nop 0
; FREE-NOT:   m0
; CHECK-NEXT: s_sendmsg
define amdgpu_gs void @around_lds(i32 inreg %id, ptr addrspace(3) %p, i32 %x) {
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %id)
  store i32 %x, ptr addrspace(3) %p
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %id)
  ret void
}

; CHECK-LABEL: {{^}}after_store:
; CHECK:      _store_dword
; CHECK-NEXT: s_waitcnt{{ vmcnt\(0\)|_vscnt null, 0x0}}
; CHECK-NEXT: s_mov_b32 m0, 7
; NOP-NEXT:   s_nop 0
; CHECK-NEXT: s_sendmsg
; CHECK:      _store_dword
; FLAT-NEXT:  s_waitcnt vmcnt(0) lgkmcnt(0)
; VS-NEXT:    s_waitcnt_vscnt null, 0x0
; CHECK:      s_barrier
define amdgpu_gs void @after_store(ptr addrspace(1) %p, i32 %x) {
  store i32 %x, ptr addrspace(1) %p
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 7)
  store i32 %x, ptr addrspace(1) %p
  call void @llvm.amdgcn.s.barrier()
  ret void
}

; CHECK-LABEL: {{^}}in_branch:
; CHECK:      s_and_saveexec
; CHECK-NEXT: s_cbranch_execz [[MERGE:.LBB[0-9_]+]]
; CHECK:      s_sendmsg
; CHECK-NEXT: [[MERGE]]:
define amdgpu_gs void @in_branch(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %then, label %merge
then:
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 0)
  br label %merge
merge:
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)
declare void @llvm.amdgcn.s.sendmsghalt(i32, i32)
declare void @llvm.SI.sendmsg(i32, i32)
declare void @llvm.SI.sendmsghalt(i32, i32)
declare void @llvm.amdgcn.s.barrier()
