; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x1022f6dd00
;   %s1 = 4

; A uniform index into a vector of i64 goes to M0 as it is, but by AMD's ISA manuals s_movrels_b64 counts M0
; in single SGPRs.
; pass: instruction-select
; releases: bad 10-24; good none
; upstream: https://github.com/llvm/llvm-project/pull/216698
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %extractelement = extractelement <8 x i64> <i64 -7018666467440215260, i64 71776123339440256, i64 1712132737592371526, i64 461624, i64 -513, i64 4, i64 6070346783534024581, i64 36170629732368767>, i32 %s1
  store i64 %extractelement, ptr addrspace(1) %s0, align 8
  ret void
}
