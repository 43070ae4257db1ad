; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0.0

; With two roots.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_gs float @main(float %v0) {
entry:
  %sqrt = call contract afn float @llvm.sqrt.f32(float %v0), !fpmath !{float 2.0}
  %sqrt.1 = call contract afn float @llvm.sqrt.f32(float %sqrt), !fpmath !{float 3.0}
  ret float %sqrt.1
}

declare float @llvm.sqrt.f32(float)
