; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x300 memory=0x0
;   %v0 = 0
;   %v1 = 0*9, 1

; The exit condition is hoisted out of the loop, so the mask of leaving lanes is updated in the header, ahead
; of the kill. s_or_b64 exec, exec, s[4:5] after the loop then switches killed lanes on again.
; pass: si-annotate-control-flow
; releases: bad 17-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0, i32 %v1) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  call void @llvm.amdgcn.kill(i1 false)
  %icmp.1 = icmp ne i32 %v0, 0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  ret float 0.0
}

declare void @llvm.amdgcn.kill(i1)
