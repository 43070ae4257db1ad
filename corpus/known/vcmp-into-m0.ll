; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 %s -o -

; In wave32, a ballot that is the payload of a message is coalesced into M0: v_cmp_ge_i32_e64 m0, v0, v1. A
; VALU cannot write M0.
; pass: register-coalescer
; releases: bad 11-24; good none
; found by: wavefuzz
; shows: valu-writes-m0

define amdgpu_cs void @main(i32 %a, i32 %b) {
  %c = icmp sge i32 %a, %b
  %m = call i32 @llvm.amdgcn.ballot.i32(i1 %c)
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %m)
  ret void
}
