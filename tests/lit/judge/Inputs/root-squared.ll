; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-amd-amdpal -mcpu=gfx1010 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x3f800001

define amdgpu_ps float @main(i32 inreg %s0, float inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %sqrt = call float @llvm.sqrt.f32(float %s1)
  %fmul = fmul reassoc nnan nsz float %sqrt, %sqrt
  ret float %fmul
}

declare float @llvm.sqrt.f32(float)
