; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0.0

; With a constant mask and a plain wqm.
; releases: bad 23-24; good none; unchecked 22
; shows: miscompile

define amdgpu_ps float @main(float %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec(i64 1)
  %wqm = call float @llvm.amdgcn.wqm.f32(float %v0)
  ret float %wqm
}

declare void @llvm.amdgcn.init.exec(i64)
declare float @llvm.amdgcn.wqm.f32(float)
