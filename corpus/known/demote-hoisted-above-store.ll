; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx908 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x2031c19c40

; wqm.demote is declared to write only inaccessible memory, so LICM hoists it out of the loop, above the store
; that came first. The lanes are off by the time of global_store_dword.
; pass: licm
; releases: bad 21-24; good 13-20
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 1, %entry ], [ 0, %bb1 ]
  store i32 %phi, ptr addrspace(1) %s1, align 4
  call void @llvm.amdgcn.wqm.demote(i1 false)
  br i1 false, label %bb1, label %bb2

bb2:
  ret void
}

declare void @llvm.amdgcn.wqm.demote(i1)
