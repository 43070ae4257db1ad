; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %s2 = 0
;   %s3 = 0
;   %s4 = 0
;   %s5 = 0
;   %s6[0] = 1
;   %s6[1] = 0
;   %s6[2] = 0xe2c60551
;   %s6[3] = 0
;   %s6[4] = 0x807d5e4e
;   %s6[5] = 34
;   %s6[6] = 35
;   %s6[7] = 0x3d1d9331
;   %v0 = 0xe012703600

; With a limit of 48 the descriptor is in s[40:43], which a callee may overwrite, and this one does.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2, i32 inreg %s3, i32 inreg %s4, i32 inreg %s5, <8 x i32> inreg %s6, ptr addrspace(1) %v0) "amdgpu-num-sgpr"="48" {
entry:
  %call = call amdgpu_gfx i32 @callee1(i32 0) convergent
  store <4 x i32> zeroinitializer, ptr addrspace(1) %v0, align 16
  store <8 x i32> %s6, ptr addrspace(1) %v0, align 16
  ret void
}

define internal amdgpu_gfx i32 @callee1(i32 %v0) convergent {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret i32 0
}
