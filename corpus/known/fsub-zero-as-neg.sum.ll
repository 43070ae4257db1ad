; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x8000000000 memory=0x0
;   %s0 = 0
;   %s1 = 0.0

; -x + 0.0 is the same subtraction.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, float inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %fneg = fneg float %s1
  %fadd = fadd float %fneg, 0.0
  %fmul = fmul float %fadd, 0.0
  ret float %fmul
}
