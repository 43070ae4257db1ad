; REQUIRES: llvm-22
; RUN: %native verde | FileCheck %s --check-prefixes=CHECK,ONE
; RUN: %native gfx700 | FileCheck %s --check-prefixes=CHECK,ONE
; RUN: %native tonga | FileCheck %s --check-prefixes=CHECK,ONE,NOP
; RUN: %native gfx900 | FileCheck %s --check-prefixes=CHECK,ONE,NOP
; RUN: %native gfx1010 | FileCheck %s --check-prefixes=CHECK,TWO
; RUN: %native gfx1030 | FileCheck %s --check-prefixes=CHECK,TWO
; RUN: %native gfx1030 -mattr=+wavefrontsize64 | FileCheck %s --check-prefixes=CHECK,TWO

; CHECK-LABEL: {{^}}two_sgprs:
; ONE-NEXT: s_mov_b32 m0, s1
; ONE-NEXT: v_writelane_b32 v0, s0, m0
; TWO-NEXT: v_writelane_b32 v0, s0, s1
define amdgpu_cs float @two_sgprs(i32 inreg %value, i32 inreg %lane, i32 %old) {
  %new = call i32 @llvm.amdgcn.writelane(i32 %value, i32 %lane, i32 %old)
  %result = bitcast i32 %new to float
  ret float %result
}

; CHECK-LABEL: {{^}}no_m0:
; CHECK-NEXT: v_writelane_b32 v0, s0, s0
; CHECK-NEXT: v_writelane_b32 v0, 32, s0
; CHECK-NEXT: v_writelane_b32 v0, s0, 17
; CHECK-NEXT: s_mov_b32 [[LITERAL:s[0-9]+]], 0x3e8
; CHECK-NEXT: v_writelane_b32 v0, [[LITERAL]], 3
define amdgpu_cs float @no_m0(i32 inreg %s) {
  %a = call i32 @llvm.amdgcn.writelane(i32 %s, i32 %s, i32 undef)
  %b = call i32 @llvm.amdgcn.writelane(i32 32, i32 %s, i32 %a)
  %c = call i32 @llvm.amdgcn.writelane(i32 %s, i32 17, i32 %b)
  %d = call i32 @llvm.amdgcn.writelane(i32 1000, i32 3, i32 %c)
  %result = bitcast i32 %d to float
  ret float %result
}

; CHECK-LABEL: {{^}}lane_in_vgpr:
; CHECK:      v_readfirstlane_b32 [[LANE:s[0-9]+]], v1
; ONE-NEXT:   s_nop 3
; CHECK-NEXT: v_writelane_b32 v0, 12, [[LANE]]
define amdgpu_cs float @lane_in_vgpr(i32 %old, i32 %lane) {
  %new = call i32 @llvm.amdgcn.writelane(i32 12, i32 %lane, i32 %old)
  %result = bitcast i32 %new to float
  ret float %result
}

; CHECK-LABEL: {{^}}between_messages:
; CHECK:      s_sendmsg
; ONE-NEXT:   s_mov_b32 m0, s1
; CHECK-NEXT: v_writelane_b32
; ONE-NEXT:   s_mov_b32 m0, 5
; NOP-NEXT:   s_nop 0
; CHECK-NEXT: s_sendmsg
define amdgpu_gs float @between_messages(i32 inreg %value, i32 inreg %lane, i32 %old) {
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 5)
  %new = call i32 @llvm.amdgcn.writelane(i32 %value, i32 %lane, i32 %old)
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 5)
  %result = bitcast i32 %new to float
  ret float %result
}

; CHECK-LABEL: {{^}}kernel:
; CHECK: s_load_dwordx2 s[{{[0-9:]+}}], s[4:5], {{0x9|0x24}}
; CHECK: _load_dword [[OLD:v[0-9]+]]
; CHECK: s_waitcnt vmcnt(0)
; ONE:   v_writelane_b32 [[OLD]], s{{[0-9]+}}, m0
; TWO:   v_writelane_b32 [[OLD]], s{{[0-9]+}}, s{{[0-9]+}}
; CHECK: _store_dword {{.*}}[[OLD]]
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %value, i32 %lane) {
  %old = load i32, ptr addrspace(1) %out
  %new = call i32 @llvm.amdgcn.writelane(i32 %value, i32 %lane, i32 %old)
  store i32 %new, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
