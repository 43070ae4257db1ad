; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0xc0 memory=0x0
;   %s0 = 0x7ffffffe
;   %v0 = 3*7, 1

; The value is a phi of uniform values.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs float @main(i32 inreg %s0, i32 %v0) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %s0, %bb1 ]
  %phi.1 = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %add = add i32 %phi.1, 1
  %icmp = icmp eq i32 %add, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
