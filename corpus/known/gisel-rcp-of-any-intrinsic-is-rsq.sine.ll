; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; With the reciprocal of a uniform sine.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %sin = call contract float @llvm.sin.f32(float 4.0)
  %fdiv = fdiv contract afn float 1.0, %sin
  ret float %fdiv
}

declare float @llvm.sin.f32(float)
