; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x60fffff4c0

; Two messages change places.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_vs void @main(ptr addrspace(1) %v0) {
entry:
  call void @llvm.amdgcn.exp.i32(i32 15, i32 7, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  store i32 0, ptr addrspace(1) %v0, align 4
  call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 2) convergent
  call void @llvm.amdgcn.exp.i32(i32 14, i32 13, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 2) convergent
  ret void
}

declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
declare void @llvm.amdgcn.s.sendmsghalt(i32, i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
