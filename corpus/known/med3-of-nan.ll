; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 %s -o -
; entry: @main
; input: exec=0x2000000 memory=0x0
;   %v0 = 0x7fc00001

; max(min(x, a), min(max(x, a), b)) becomes v_med3_f32 although x may be a quiet NaN. The instruction then
; gives min(a, b), where the IR gives a.
; pass: amdgpu-isel
; releases: bad 16-24; good 9-15
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main(float %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %minnum = call float @llvm.minnum.f32(float %v0, float 0xB810000000000000)
  %maxnum = call float @llvm.maxnum.f32(float 0xB810000000000000, float %v0)
  %minnum.1 = call float @llvm.minnum.f32(float %maxnum, float 0xC0186FDA80000000)
  %maxnum.1 = call float @llvm.maxnum.f32(float %minnum, float %minnum.1)
  ret float %maxnum.1
}

declare float @llvm.minnum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
