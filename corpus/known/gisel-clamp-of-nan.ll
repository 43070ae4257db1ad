; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O1 -global-isel %s -o -
; entry: @main
; input: exec=0x8000000 memory=0x0
;   %v0 = 0x7fc00000

; maxnum(minnum(x, 1), 0) becomes a clamp although x may be a quiet NaN. The clamp then gives 0, where the IR
; gives 1. The combiner asks whether the result can be a NaN, and not whether x can.
; pass: amdgpu-regbank-combiner
; releases: bad 23-24; good 22
; upstream: https://github.com/llvm/llvm-project/pull/220604
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" {
entry:
  %minnum = call float @llvm.minnum.f32(float %v0, float 1.0)
  %maxnum = call float @llvm.maxnum.f32(float 0.0, float %minnum)
  ret float %maxnum
}

declare float @llvm.minnum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
