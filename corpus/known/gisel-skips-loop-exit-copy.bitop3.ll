; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdhsa -mcpu=gfx1250 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 0, 1

; Here instruction selection looks through the copy, for an operand of v_bitop3_b32.
; releases: bad 23-24; good 22
; shows: miscompile

define float @main(i32 %v0) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %xor = xor i32 %phi, 1
  %or = or i32 8, %xor
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %bitcast = bitcast i32 %or to float
  ret float %bitcast
}
