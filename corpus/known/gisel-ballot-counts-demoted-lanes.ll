; wavefuzz case 1
; RUN: llc -mtriple=amdgpu7.00-- -mcpu=gfx700 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x12 memory=0x0
;   %s0 = 0x10fffff100
;   %v0 = 4*4, 0x1000000
;   %v1 = 0*4, 1

; The ballot of a negated compare is s_xor_b64 of the compare and EXEC, and its AND with EXEC is removed as
; redundant. But a demote has changed EXEC since the compare, so the bits of the demoted lanes stay set.
; pass: si-fold-operands
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v1, 0
  %ballot = call i64 @llvm.amdgcn.ballot.i64(i1 %icmp)
  %trunc = trunc i64 %ballot to i32
  %icmp.1 = icmp uge i32 %trunc, %v0
  call void @llvm.amdgcn.wqm.demote(i1 %icmp.1)
  %xor = xor i1 %icmp, true
  %ballot.1 = call i64 @llvm.amdgcn.ballot.i64(i1 %xor)
  store i64 %ballot.1, ptr addrspace(1) %s0, align 8
  ret void
}

declare i64 @llvm.amdgcn.ballot.i64(i1)
declare void @llvm.amdgcn.wqm.demote(i1)
