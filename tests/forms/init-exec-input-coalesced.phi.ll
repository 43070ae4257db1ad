; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x38e9e2cd
;   %s1 = 0

; As a campaign reduces it.
; releases: bad 22-24; good none
; says: fault [Verify generated machine code]
; shows: miscompile machine-verifier

define amdgpu_ps float @main(i32 inreg %s0, i32 inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 14)
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  %phi = phi i32 [ %s0, %entry ], [ 1, %bb1 ]
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
