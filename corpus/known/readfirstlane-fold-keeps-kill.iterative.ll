; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O2 %s -o -

; The wave.reduce asks for the loop, which from LLVM 23 on is no longer the default on this chip.
; releases: bad 22-23; good 24
; shows: machine-verifier

define amdgpu_gs float @main(i32 %v0) {
entry:
  %wave.reduce.umax = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %v0, i32 1)
  %icmp = icmp eq i32 %wave.reduce.umax, 0
  %freeze = freeze i1 %icmp
  call void @llvm.amdgcn.s.sendmsg(i32 50, i32 %wave.reduce.umax) convergent
  %zext = zext i1 %freeze to i32
  %bitcast = bitcast i32 %zext to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.umax.i32(i32, i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
