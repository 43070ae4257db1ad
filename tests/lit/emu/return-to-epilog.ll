; The call is the shader's last instruction, so the callee returns straight to the epilog.
; REQUIRES: llvm-22
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx803

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
  %result = call amdgpu_gfx float @callee()
  ret float %result
}

define internal amdgpu_gfx float @callee() noinline {
  ret float 2.0
}
