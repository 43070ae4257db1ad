; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 %s -o -

; A uniform compare with several users is emitted twice. The SCC of the first S_CMP is marked dead, though the
; S_CSELECT_B64 after it reads it. The code is right unless the scheduler puts a writer of SCC between them.
; pass: amdgpu-isel
; releases: bad 24; good 22-23
; says: Using an undefined physical register [Instruction Selection]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %icmp = icmp ne i32 %s0, 0
  %and = and i1 %icmp, %icmp
  %select = select i1 %icmp, i1 false, i1 %and
  store i1 %select, ptr addrspace(1) %v0, align 1
  ret void
}
