; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = -64
;   %s1 = 1

; The compare is for a branch.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_hs float @main(i32 inreg %s0, i32 inreg %s1) {
entry:
  %icmp = icmp ne i32 %s1, 0
  %wave.reduce.add = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %s0, i32 0)
  br i1 %icmp, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  %phi = phi i32 [ %wave.reduce.add, %entry ], [ 0, %bb1 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.add.i32(i32, i32)
