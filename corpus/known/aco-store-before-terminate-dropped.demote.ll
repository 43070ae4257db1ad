; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x4005367800

; A store is also dropped for a later one across a demote, after which the lane stores nothing.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 12, %entry ], [ %lshr, %bb1 ]
  store i32 %phi, ptr addrspace(1) %s0, align 2
  call void @llvm.amdgcn.wqm.demote(i1 false)
  %lshr = lshr i32 %phi, 1
  %icmp = icmp ne i32 %lshr, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret void
}

declare void @llvm.amdgcn.wqm.demote(i1)
