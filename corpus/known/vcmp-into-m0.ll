; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 %s -o -

; LLVM 22, wave32: a ballot that is a message's payload is coalesced into M0: v_cmp_*_e64 m0, ... Rule valu-
; writes-m0.
; shows: valu-writes-m0

define amdgpu_cs void @main(i32 %a, i32 %b) {
  %c = icmp sge i32 %a, %b
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %m)
  ret void
}
