; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 1

; A phi whose inputs are all in SGPRs gets the SGPR bank although its branch is divergent, so s_mov_b32 s0, 1
; in the divergent block sets the value for all lanes.
; pass: regbankselect
; releases: bad 17-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs float @main(i32 %v0) {
entry:
  %icmp = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb2, label %bb1

bb1:
  br label %bb2

bb2:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb1 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
