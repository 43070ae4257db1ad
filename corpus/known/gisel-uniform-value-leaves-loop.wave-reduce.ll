; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x30000000000 memory=0x0
;   %v0 = 2*41, 1

; The value is a wave.reduce.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %wave.reduce.or = call i32 @llvm.amdgcn.wave.reduce.or.i32(i32 %phi, i32 0)
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %bitcast = bitcast i32 %wave.reduce.or to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.or.i32(i32, i32)
