; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx90a %s | llc -mtriple=amdgcn-- -mcpu=gfx90a -O2 -global-isel -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0 = 0xff800000

; A float, where a select deals with a NaN.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs float @main(float %v0) {
entry:
  %fcmp = fcmp uno float %v0, %v0
  %floor = call float @llvm.floor.f32(float %v0)
  %fsub = fsub float %v0, %floor
  %minnum = call float @llvm.minnum.f32(float %fsub, float 0x3FEFFFFFE0000000)
  %select = select i1 %fcmp, float %v0, float %minnum
  ret float %select
}

declare float @llvm.floor.f32(float)
declare float @llvm.minnum.f32(float, float)
