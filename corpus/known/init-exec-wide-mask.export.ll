; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; Seen in an export.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec(i64 9134463435401435409)
  call void @llvm.amdgcn.exp.i32(i32 6, i32 10, i32 0, i32 0, i32 0, i32 0, i1 false, i1 false)
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.exp.i32(i32, i32, i32, i32, i32, i32, i1, i1)
