; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.70-- -mcpu=gfx1170 -O2 %s -o -

; The mask is that of a kill.
; releases: bad 23-24; good none; unchecked 22
; says: Illegal virtual register for instruction: SI_KILL_I1_TERMINATOR [Instruction Selection]
; shows: machine-verifier

define amdgpu_ps void @main(i32 inreg %s0, i32 inreg %s1, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %s1, %bb2 ]
  %icmp = icmp ne i32 %v0, 0
  %icmp.1 = icmp eq i32 %phi, 0
  %or = or i1 %icmp, %icmp.1
  call void @llvm.amdgcn.kill(i1 %or)
  br label %bb2

bb2:
  %icmp.2 = icmp ne i32 %s0, 0
  br i1 %icmp.2, label %bb1, label %bb3

bb3:
  call void @llvm.amdgcn.kill(i1 %or)
  ret void
}

declare void @llvm.amdgcn.kill(i1)
