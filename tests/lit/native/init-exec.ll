; REQUIRES: llvm-22
; RUN: %native verde | FileCheck %s --check-prefixes=CHECK,W64
; RUN: %native gfx700 | FileCheck %s --check-prefixes=CHECK,W64
; RUN: %native tonga | FileCheck %s --check-prefixes=CHECK,W64
; RUN: %native gfx900 | FileCheck %s --check-prefixes=CHECK,W64
; RUN: %native gfx1010 | FileCheck %s --check-prefixes=CHECK,W32
; RUN: %native gfx1030 | FileCheck %s --check-prefixes=CHECK,W32
; RUN: %native gfx1030 -mattr=+wavefrontsize64 | FileCheck %s --check-prefixes=CHECK,W64

; CHECK-LABEL: {{^}}late_call:
; W64-NEXT:   s_mov_b64 exec, -1
; W32-NEXT:   s_mov_b32 exec_lo, -1
; CHECK-NEXT: v_add_f32_e32 v0, v0, v1
define amdgpu_ps float @late_call(float %a, float %b) {
  %sum = fadd float %a, %b
  call void @llvm.amdgcn.init.exec(i64 -1)
  ret float %sum
}

; CHECK-LABEL: {{^}}literal:
; W64-NEXT:   s_mov_b64 exec, 0x1e240
; W32-NEXT:   s_mov_b32 exec_lo, 0x1e240
; CHECK-NEXT: s_endpgm
define amdgpu_gs void @literal() {
  call void @llvm.amdgcn.init.exec(i64 123456)
  ret void
}

; CHECK-LABEL: {{^}}by_halves:
; CHECK-NEXT: s_mov_b32 exec_lo, 15
; W64-NEXT:   s_mov_b32 exec_hi, 1
; CHECK-NEXT: s_endpgm
define amdgpu_gs void @by_halves() {
  call void @llvm.amdgcn.init.exec(i64 4294967311)
  ret void
}

; CHECK-LABEL: {{^}}from_input:
; CHECK-NEXT: s_bfe_u32 [[COUNT:s[1-9]]], s0, 0x70013
; W64-NEXT:   s_bfm_b64 exec, [[COUNT]], 0
; W64-NEXT:   s_cmp_eq_u32 [[COUNT]], 64
; W64-NEXT:   s_cmov_b64 exec, -1
; W32-NEXT:   s_bfm_b32 exec_lo, [[COUNT]], 0
; W32-NEXT:   s_cmp_eq_u32 [[COUNT]], 32
; W32-NEXT:   s_cmov_b32 exec_lo, -1
; CHECK-NEXT: v_xor_b32_e32 v0, s0, v0
define amdgpu_ps float @from_input(i32 inreg %input, i32 %a) {
  %mixed = xor i32 %a, %input
  call void @llvm.amdgcn.init.exec.from.input(i32 %input, i32 19)
  %result = bitcast i32 %mixed to float
  ret float %result
}

; CHECK-LABEL: {{^}}never_returns:
; CHECK-NEXT: s_mov_b{{32|64}} exec
define amdgpu_ps void @never_returns() {
  call void @llvm.amdgcn.init.exec(i64 -1)
  unreachable
}

declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
