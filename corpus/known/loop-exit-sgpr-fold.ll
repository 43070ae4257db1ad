; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 %s -o -

; A value that is divergent in IR becomes scalar during selection and is copied to a VGPR on each trip of a
; loop that lanes leave at different times. A use after the loop is then given the SGPR itself, so lanes that
; left early see the last lane's value.
; releases: bad 22-23; good 13-21, 24
; upstream: https://github.com/llvm/llvm-project/pull/203256
; found by: FuzzX m051
; shows: miscompile

define amdgpu_cs float @main(i32 %n, i32 %rounds, i32 inreg %step) {
entry:
  br label %outer
outer:
  %round = phi i32 [ 0, %entry ], [ %round.next, %latch ]
  %limit = phi i32 [ %n, %entry ], [ %val, %latch ]
  br label %inner
inner:
  %i = phi i32 [ 1, %outer ], [ %next, %inner ]
  %acc = phi i32 [ %limit, %outer ], [ %val, %inner ]
  %up = shl i32 %acc, 16
  %halves = bitcast i32 %up to <2 x i16>
  %low = extractelement <2 x i16> %halves, i32 0
  %zero = zext i16 %low to i32
  %next = mul i32 %i, %step
  %val = or i32 %next, %zero
  %go = icmp ule i32 %next, %limit
  br i1 %go, label %inner, label %latch
latch:
  %round.next = add i32 %round, 1
  %again = icmp ult i32 %round.next, %rounds
  br i1 %again, label %outer, label %done
done:
  %f = bitcast i32 %val to float
  ret float %f
}
