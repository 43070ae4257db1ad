; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2000000000000000 memory=0x0
;   %v0 = 0xa043472ac0

; With two exports between them, a load is scheduled ahead of a store to the same address. Likely their order
; was held only through the exports, whose barrier edges export clustering removes.
; pass: machine-scheduler
; releases: bad 14-24; good 11-13
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  store i32 1, ptr addrspace(1) %v0, align 4
  call void @llvm.amdgcn.exp.i32(i32 7, i32 11, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  call void @llvm.amdgcn.exp.i32(i32 5, i32 8, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  %load = load i32, ptr addrspace(1) %v0, align 4
  %bitcast = bitcast i32 %load to float
  ret float %bitcast
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
