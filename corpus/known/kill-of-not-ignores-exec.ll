; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0xc00000000 memory=0x0
;   %v0 = 0*35, 1
;   %v1 = 1

; The negation is folded into the kill, which then removes the whole mask c from the live lanes, with no AND
; of EXEC: s_and_not1_b64 s[2:3], s[2:3], vcc. As c was computed before the branch, lanes that did not enter
; it die too.
; pass: si-wqm
; releases: bad 18-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v1, 0
  %xor = xor i1 %icmp, true
  %icmp.1 = icmp ne i32 %v0, 0
  br i1 %icmp.1, label %bb2, label %bb1

bb1:
  call void @llvm.amdgcn.kill(i1 %xor)
  br label %bb2

bb2:
  br i1 %icmp, label %bb3, label %bb2

bb3:
  ret float 0.0
}

declare void @llvm.amdgcn.kill(i1)
