; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x1acb
;   %s0 = 0
;   %v0 = 0

; The instructions that merge a lane mask clobber SCC, so they go before the s_cmp of the branch. That is also
; before the v_cmp whose result they read, so s_and_b32 s3, s3, exec_lo takes junk, or the value of the last
; trip.
; pass: si-i1-copies
; releases: bad 15-22, 24; good 23
; says: Virtual register defs don't dominate all uses. [Instruction Selection]
; upstream: https://github.com/llvm/llvm-project/pull/179267
; found by: wavefuzz
; shows: miscompile machine-verifier

define amdgpu_gs float @main(i32 inreg %s0, i32 %v0) {
entry:
  br label %bb1

bb1:
  %icmp = icmp ne i32 %s0, 0
  %icmp.1 = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %sext = sext i1 %icmp.1 to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}
