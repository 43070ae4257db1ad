; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The divergent block is short, so it gets no s_cbranch_execz. s_sendmsg is scalar and ignores EXEC, so
; GS_OP_EMIT is sent even when no lane enters the block.
; releases: bad 5-6; good 7-24
; shows: miscompile

declare void @llvm.amdgcn.s.sendmsg(i32, i32)

define amdgpu_gs void @main(i32 inreg %a, i32 %v) {
  %c = icmp eq i32 %v, 77
  br i1 %c, label %t, label %e
t:
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %a)
  br label %e
e:
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %a)
  ret void
}
