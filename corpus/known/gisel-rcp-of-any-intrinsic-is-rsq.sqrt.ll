; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x40000 memory=0x0

; The root of an intrinsic is taken for that of a reciprocal.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_cs float @main() {
entry:
  %cos = call contract float @llvm.amdgcn.cos.f32(float 0.0)
  %sqrt = call contract afn float @llvm.sqrt.f32(float %cos)
  ret float %sqrt
}

declare float @llvm.amdgcn.cos.f32(float)
declare float @llvm.sqrt.f32(float)
