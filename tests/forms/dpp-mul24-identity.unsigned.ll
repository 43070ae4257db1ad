; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x96262bde

; With mul.u24.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 0, i32 323, i32 0, i32 2, i1 false)
  %mul.u24 = call i32 @llvm.amdgcn.mul.u24(i32 %update.dpp, i32 %v0)
  %bitcast = bitcast i32 %mul.u24 to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.mul.u24(i32, i32)
