; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O0 -global-isel %s -o -

; In v_fma_mixlo_f16.
; releases: bad 22; good 24; unchecked 23
; shows: const-bus machine-verifier

define amdgpu_gs void @main(half inreg %s0, half inreg %s1, ptr addrspace(1) %v0) {
entry:
  %fneg = fneg half %s0
  %fpext = fpext half %fneg to float
  %fneg.1 = fneg half %s1
  %fpext.1 = fpext half %fneg.1 to float
  %fma = call float @llvm.fma.f32(float %fpext, float %fpext.1, float 0.0)
  %fptrunc = fptrunc float %fma to half
  store half %fptrunc, ptr addrspace(1) %v0, align 2
  ret void
}

declare float @llvm.fma.f32(float, float, float)
