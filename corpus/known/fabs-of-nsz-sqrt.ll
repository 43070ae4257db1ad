; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 %s -o -

; The fabs of a square root with nnan and nsz is dropped, so -0 gives -0. nsz does not rule out a result of -0.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(float %v0) {
entry:
  %sqrt = call nnan nsz float @llvm.sqrt.f32(float %v0)
  %fabs = call float @llvm.fabs.f32(float %sqrt)
  ret float %fabs
}

declare float @llvm.sqrt.f32(float)
declare float @llvm.fabs.f32(float)
