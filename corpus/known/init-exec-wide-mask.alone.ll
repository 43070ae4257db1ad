; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; With nothing else in the shader.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs float @main() {
entry:
  call void @llvm.amdgcn.init.exec(i64 -2242746235424190753)
  ret float 0.0
}

declare void @llvm.amdgcn.init.exec(i64)
