; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O0 %s -o -

; The user is a kill.
; releases: bad 22-24; good none
; says: Illegal virtual register for instruction: SI_KILL_I1_TERMINATOR [Instruction Selection]
; shows: machine-verifier

define amdgpu_gs void @main(i32 %v0) {
entry:
  br label %bb1

bb1:
  %icmp = icmp ne i32 %v0, 0
  call void @llvm.amdgcn.kill(i1 %icmp)
  br label %bb2

bb2:
  br i1 false, label %bb1, label %bb3

bb3:
  call void @llvm.amdgcn.kill(i1 %icmp)
  ret void
}

declare void @llvm.amdgcn.kill(i1)
