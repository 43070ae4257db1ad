; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x20a0
;   %s0 = 0
;   %v0 = 0
;   %s1 = 0

; With zext.
; releases: bad 22, 24; good 23
; says: Virtual register defs don't dominate all uses. [Instruction Selection]
; shows: miscompile machine-verifier

define amdgpu_vs float @main(i32 inreg %s0, i32 %v0, i32 inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  br label %bb1

bb1:
  %icmp = icmp ne i32 %s1, 0
  %icmp.1 = icmp ne i32 %v0, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %zext = zext i1 %icmp.1 to i32
  %bitcast = bitcast i32 %zext to float
  ret float %bitcast
}
