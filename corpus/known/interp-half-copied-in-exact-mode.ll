; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x400000000 memory=0x0

; The half of a parameter is copied in exact mode. The interpolation then reads it from the other lanes of the quad.
; pass: si-wqm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main() "InitialPSInputAddr"="65535" {
entry:
  %lds.param.load = call float @llvm.amdgcn.lds.param.load(i32 3, i32 1, i32 0)
  %interp.inreg.p10.f16 = call float @llvm.amdgcn.interp.inreg.p10.f16(float %lds.param.load, float 0.0, float %lds.param.load, i1 false)
  ret float %interp.inreg.p10.f16
}

declare float @llvm.amdgcn.lds.param.load(i32, i32, i32)
declare float @llvm.amdgcn.interp.inreg.p10.f16(float, float, float, i1)
