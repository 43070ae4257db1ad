; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -

; V_READFIRSTLANE_B32 of a copy from an SGPR becomes a copy of that SGPR, but the first copy keeps its kill
; flag. The code is right here.
; pass: si-fold-operands
; releases: bad 22; good 17-21, 23-24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs float @main(i32 %v0) {
entry:
  %wave.reduce.umax = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %v0, i32 0)
  %icmp = icmp eq i32 %wave.reduce.umax, 0
  %freeze = freeze i1 %icmp
  call void @llvm.amdgcn.s.sendmsg(i32 50, i32 %wave.reduce.umax) convergent
  %zext = zext i1 %freeze to i32
  %bitcast = bitcast i32 %zext to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.umax.i32(i32, i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
