; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O0 %s -o -

; On gfx6 and gfx7 at -O0, type legalisation stops at a half that is extracted from a constant struct. Likely
; it has no rule to soft-promote a result of MERGE_VALUES.
; pass: amdgpu-isel
; releases: bad 23-24; good 19, 22
; says: Do not know how to soft promote this operator's result! [AMDGPU DAG->DAG Pattern Instruction Selection]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  %extractvalue = extractvalue { float, half } zeroinitializer, 1
  store half %extractvalue, ptr addrspace(1) %s0, align 2
  ret void
}
