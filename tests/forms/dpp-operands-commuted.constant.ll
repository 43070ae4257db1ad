; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x50 memory=0x0
;   %v0 = 0*6, 0x80000001

; The operand that is folded is a constant.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %update.dpp = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 0, i32 342, i32 3, i32 2, i1 false)
  %uadd.sat = call i32 @llvm.uadd.sat.i32(i32 %v0, i32 %update.dpp)
  %bitcast = bitcast i32 %uadd.sat to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
declare i32 @llvm.uadd.sat.i32(i32, i32)
