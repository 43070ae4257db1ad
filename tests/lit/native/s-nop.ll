; REQUIRES: llvm-22
; RUN: %native verde | FileCheck %s --check-prefixes=CHECK
; RUN: %native gfx700 | FileCheck %s --check-prefixes=CHECK
; RUN: %native tonga | FileCheck %s --check-prefixes=CHECK
; RUN: %native gfx900 | FileCheck %s --check-prefixes=CHECK
; RUN: %native gfx1010 | FileCheck %s --check-prefixes=CHECK
; RUN: %native gfx1030 | FileCheck %s --check-prefixes=CHECK
; RUN: %native gfx1030 -mattr=+wavefrontsize64 | FileCheck %s --check-prefixes=CHECK

; CHECK-LABEL: {{^}}kernel:
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: s_nop 0
; CHECK-NEXT: s_nop 7
; CHECK-NEXT: s_nop 63
; CHECK-NEXT: s_nop 0xffff
; CHECK-NEXT: s_endpgm
define amdgpu_kernel void @kernel() {
  call void @llvm.amdgcn.s.nop(i16 0)
  call void @llvm.amdgcn.s.nop(i16 0)
  call void @llvm.amdgcn.s.nop(i16 7)
  call void @llvm.amdgcn.s.nop(i16 63)
  call void @llvm.amdgcn.s.nop(i16 -1)
  ret void
}

; CHECK-LABEL: {{^}}function:
; CHECK-NEXT: s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
; CHECK-NEXT: s_nop 2
; CHECK-NEXT: s_setpc_b64 s[30:31]
define void @function() {
  call void @llvm.amdgcn.s.nop(i16 2)
  ret void
}

declare void @llvm.amdgcn.s.nop(i16)
