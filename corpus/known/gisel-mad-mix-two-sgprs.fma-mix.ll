; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O1 -global-isel %s -o -

; In v_fma_mix_f32.
; releases: bad 22; good 24; unchecked 23
; shows: const-bus machine-verifier

define amdgpu_vs float @main(half inreg %s0, half inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fneg = fneg half %s0
  %fpext = fpext half %fneg to float
  %fabs = call half @llvm.fabs.f16(half %s1)
  %fpext.1 = fpext half %fabs to float
  %fma = call float @llvm.fma.f32(float %fpext, float %fpext.1, float %fpext.1)
  ret float %fma
}

declare half @llvm.fabs.f16(half)
declare float @llvm.fma.f32(float, float, float)
