; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %v0 = 0x3002842a00

; s_and_b64 vcc, exec, vcc is removed ahead of s_cbranch_vccz, as the compare has already masked VCC. But it
; also sets the SCC that s_cselect_b32 reads in the next block.
; pass: si-pre-emit-peephole
; releases: bad 15-23; good 10-14, 24
; found by: wavefuzz
; shows: miscompile machine-verifier

define amdgpu_vs float @main(i64 inreg %s0, i64 inreg %s1, ptr addrspace(1) %v0) {
entry:
  %icmp = icmp sge i64 %s1, %s0
  %select = select i1 %icmp, { i32, i1 } { i32 2, i1 false }, { i32, i1 } zeroinitializer
  %extractvalue = extractvalue { i32, i1 } %select, 0
  br i1 %icmp, label %bb2, label %bb1

bb1:
  ret float 0.0

bb2:
  store i32 %extractvalue, ptr addrspace(1) %v0, align 4
  br label %bb1
}
