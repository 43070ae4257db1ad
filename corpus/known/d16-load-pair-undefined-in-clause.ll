; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O3 %s -o -

; GLOBAL_LOAD_SHORT_D16_t16 defines the low half of v2, and GLOBAL_LOAD_SHORT_D16_HI reads all of v2. Their bundle
; takes that for a read from outside, where v2 is undefined. The code that comes out is right.
; pass: si-insert-hard-clauses
; releases: bad 22-24; good none
; says: Using an undefined physical register [SI Insert Hard Clauses]
; upstream: https://github.com/llvm/llvm-project/pull/210191
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs float @main(ptr addrspace(1) %v0) {
entry:
  %load = load <2 x half>, ptr addrspace(1) %v0, align 2
  %bitcast = bitcast <2 x half> %load to float
  ret float %bitcast
}
