; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x100000000000000 memory=0x0
;   %v0 = 0x7f7fffff

; x + x becomes a product with 2, which is fused into the next sum though both are NoContraction. That is
; exact unless the product overflows.
; pass: aco_optimizer
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" {
entry:
  %fadd = fadd float %v0, %v0
  %fsub = fsub float %v0, %fadd
  ret float %fsub
}
