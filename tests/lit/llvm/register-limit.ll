; A variable index needs the whole vector in registers, which the shader's own limit forbids. That is no finding.
; REQUIRES: llvm-22
; RUN: %exits 2 wavefuzz check %s --backend llvm-22 -mcpu=gfx1150 -O0 2>&1 | FileCheck %s
; CHECK: register-limit.ll does not fit its own limit on registers

define amdgpu_hs void @main(i32 inreg %index, ptr addrspace(1) %out) "amdgpu-num-vgpr"="28" {
  %element = extractelement <16 x double> zeroinitializer, i32 %index
  store double %element, ptr addrspace(1) %out, align 8
  ret void
}
