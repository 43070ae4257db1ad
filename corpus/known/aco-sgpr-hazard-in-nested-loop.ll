; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %s0 = 0
;   %s1 = 0x1000000000
;   %s2 = 0x2000000000
;   %s3 = 0
;   %s4 = 1
;   %v0 = 0

; In an inner loop, a SALU reads an SGPR just after a SALU wrote it, with no wait. A VALU has read that pair
; later in the outer loop.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: sgpr-read-salu-write

define amdgpu_cs void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1, ptr addrspace(1) inreg %s2, i16 inreg %s3, i32 inreg %s4, float %v0) {
entry:
  %icmp = icmp ne i32 %s4, 0
  br label %bb1

bb1:
  br i1 %icmp, label %bb5, label %bb2

bb2:
  %shl = shl i32 %s0, 15
  %add = add i32 %shl, 1
  br label %bb3

bb3:
  %phi = phi i16 [ 0, %bb2 ], [ %s3, %bb3 ]
  %phi.1 = phi i32 [ 0, %bb2 ], [ %add.1, %bb3 ]
  %ashr = ashr i16 %phi, 1
  %add.1 = add i32 %phi.1, 1
  %icmp.1 = icmp eq i32 %add.1, %add
  br i1 %icmp.1, label %bb3, label %bb4

bb4:
  %zext = zext i16 %ashr to i32
  store i32 %zext, ptr addrspace(1) %s2, align 4
  store float %v0, ptr addrspace(1) %s1, align 4
  br label %bb1

bb5:
  ret void
}
