; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x800 memory=0x0
;   %v0 = 0.0

; The products may lose the sign of a zero, since fabs follows. But fabs and fneg are then folded into a
; product with an output modifier, which gives +0 for -0.
; pass: ACO
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %fadd = fadd float %v0, %v0
  %fmul = fmul float %fadd, -4.0
  %fabs = call float @llvm.fabs.f32(float %fmul)
  %fneg = fneg float %fabs
  ret float %fneg
}

declare float @llvm.fabs.f32(float)
