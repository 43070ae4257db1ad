; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0

; Seen in a message.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec(i64 5257801511770420161)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0) convergent
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)
