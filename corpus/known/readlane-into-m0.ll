; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; v_readlane_b32 m0, v0, 3 writes m0 from the vector unit and s_sendmsg follows with no wait state. The good
; releases go through an SGPR, s_mov_b32 m0 and s_nop 0.
; releases: bad 10-20; good 5-9, 21-24
; upstream: https://github.com/llvm/llvm-project/pull/128867
; shows: valu-writes-m0

declare i32 @llvm.amdgcn.readlane(i32, i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)

define amdgpu_gs void @main(i32 %v) {
  %m = call i32 @llvm.amdgcn.readlane(i32 %v, i32 3)
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %m)
  ret void
}
