; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 %s | llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O3 -global-isel -o -
; entry: @main
; input: exec=0x3 memory=0x0
;   %v0 = 0, 3

; opt turns a loop that carries a constant into such a phi.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb2

bb1:
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast

bb2:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb2 ]
  %phi.1 = phi i32 [ 0, %entry ], [ %add, %bb2 ]
  %add = add i32 %phi.1, 1
  %icmp = icmp sle i32 %add, %v0
  br i1 %icmp, label %bb2, label %bb1
}
