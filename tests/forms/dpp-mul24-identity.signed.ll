; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O1 %s -o -
; entry: @main
; input: exec=0x10000 memory=0x0
;   %v0 = 0xb4a6b48

; With mul.i24.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_gs float @main(i32 %v0) {
entry:
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 1, i32 0, i32 321, i32 13, i32 15, i1 false)
  %mul.i24 = call i32 @llvm.amdgcn.mul.i24(i32 %update.dpp, i32 %v0)
  %bitcast = bitcast i32 %mul.i24 to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.amdgcn.mul.i24(i32, i32)
