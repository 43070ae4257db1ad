; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx950 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0xc217f159

; With a division by a sine.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_gs float @main(float inreg %s0) {
entry:
  %sin = call contract float @llvm.sin.f32(float %s0)
  %fdiv = fdiv contract afn float 0.0, %sin, !fpmath !{float 2.5}
  ret float %fdiv
}

declare float @llvm.sin.f32(float)
