; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O1 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x800000
;   %s2 = 0x500c520d40
;   %s3 = 0

; A plain select of two stack arguments.
; releases: bad 22-23; good 24
; shows: miscompile machine-verifier

define amdgpu_vs void @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2, i16 inreg %s3) {
entry:
  call amdgpu_gfx void @callee2(<16 x i32> zeroinitializer, <16 x i32> zeroinitializer, i32 inreg %s1, i32 inreg 8388608, i16 1, i16 %s3, ptr addrspace(1) %s2) convergent
  ret void
}

define internal amdgpu_gfx void @callee2(<16 x i32> %v0, <16 x i32> %v1, i32 inreg %s0, i32 inreg %s1, i16 %v2, i16 %v3, ptr addrspace(1) %v4) convergent {
entry:
  %icmp = icmp eq i32 %s0, %s1
  %select = select i1 %icmp, i16 %v2, i16 %v3
  br label %bb1

bb1:
  br label %bb2

bb2:
  store i16 %select, ptr addrspace(1) %v4, align 2
  ret void
}
