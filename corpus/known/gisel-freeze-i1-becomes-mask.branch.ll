; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x100000 memory=0x0
;   %s0 = 0
;   %s1 = 0x302fe6ae
;   %s2 = 0

; The frozen value decides a branch.
; releases: bad 22; good 23-24
; shows: nop-order

define amdgpu_ps void @main(i32 inreg %s0, i32 inreg %s1, i32 inreg %s2) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s2, %s1
  %freeze = freeze i1 %icmp
  br i1 %freeze, label %bb1, label %bb2

bb1:
  call void @llvm.amdgcn.s.nop(i16 13)
  br label %bb2

bb2:
  ret void
}

declare void @llvm.amdgcn.s.nop(i16)
