; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.0a-- -mcpu=gfx90a -O2 -global-isel %s -o -
; A median needs its bound in a VGPR, and getAsVgpr takes any copy of it that exists: here $vgpr1 = COPY, which
; returns the same constant. The combiner then faults on the physical register. The integer form,
; G_AMDGPU_SMED3 %0, $vgpr1, %15, cannot be selected.
; pass: amdgpu-regbank-combiner
; releases: bad 23-24; good 22
; says: fault [AMDGPURegBankCombiner]
; found by: wavefuzz
; shows: signal

define amdgpu_cs { float, float } @main(float %v0) {
entry:
  %maxnum = call float @llvm.maxnum.f32(float %v0, float 2.0)
  %minnum = call float @llvm.minnum.f32(float %maxnum, float 4.0)
  %insertvalue = insertvalue { float, float } { float 0.0, float 2.0 }, float %minnum, 0
  ret { float, float } %insertvalue
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)
