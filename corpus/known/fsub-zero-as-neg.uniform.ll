; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x80000 memory=0x0
;   %s0 = 0.0
;   %v0 = -0.0

; The negation of a uniform value is folded into v_add_f32.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(float inreg %s0, float %v0) "InitialPSInputAddr"="65535" {
entry:
  %fsub = fsub float 0.0, %s0
  %fadd = fadd float %v0, %fsub
  ret float %fadd
}
