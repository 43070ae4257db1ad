; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x2000 memory=0x0
;   %v0 = 0x7f800000

; minnum(x - floor(x), C), with C just below 1, becomes v_fract_f32 once x is known not to be a NaN. But for
; an infinity the difference is a NaN, so minnum gives C, and v_fract_f32 gives a NaN.
; pass: amdgpu-codegenprepare
; releases: bad 17-24; good 7-16
; upstream: https://github.com/llvm/llvm-project/pull/219515
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %maxnum = call float @llvm.maxnum.f32(float %v0, float 0.0)
  %floor = call float @llvm.floor.f32(float %maxnum)
  %fsub = fsub float %maxnum, %floor
  %minnum = call float @llvm.minnum.f32(float %fsub, float 0x3FEFFFFFE0000000)
  ret float %minnum
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.floor.f32(float)
declare float @llvm.minnum.f32(float, float)
