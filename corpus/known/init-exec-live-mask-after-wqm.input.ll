; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 3
;   %v0 = 0.0

; With init.exec.from.input and a plain wqm, at -O0.
; releases: bad 23-24; good none; unchecked 22
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, float %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 0)
  %wqm = call float @llvm.amdgcn.wqm.f32(float %v0)
  ret float %wqm
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
