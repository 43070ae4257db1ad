; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O0 %s -o -

; One operand of the compare is a constant.
; releases: bad 23-24; good 22
; says: Cannot select: i64 = AMDGPUISD::SETCC [AMDGPU DAG->DAG Pattern Instruction Selection]
; shows: fatal-error

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s0, 0
  %icmp.1 = icmp ne i1 false, %icmp
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %icmp.1)
  store i64 %ballot, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)
