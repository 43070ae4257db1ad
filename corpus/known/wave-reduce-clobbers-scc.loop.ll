; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; With a divergent operand, SCC is read after the loop of the reduction.
; shows: machine-verifier

define amdgpu_gs float @main(i32 inreg %s0, i32 %v0) {
entry:
  %icmp = icmp eq i32 %s0, 0
  %wave.reduce.add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %v0, i32 0)
  %readlane = call i32 @llvm.amdgcn.readlane(i32 %wave.reduce.add, i32 0)
  %select = select i1 %icmp, i32 %readlane, i32 %s0
  %bitcast = bitcast i32 %select to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)
declare i32 @llvm.amdgcn.readlane(i32, i32)
