; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The same with v_readfirstlane_b32.
; releases: bad none; good 22-24
; shows: valu-writes-m0

declare i32 @llvm.amdgcn.readfirstlane(i32)
declare void @llvm.amdgcn.s.sendmsg(i32, i32)

define amdgpu_gs void @main(i32 %v) {
  %m = call i32 @llvm.amdgcn.readfirstlane(i32 %v)
  call void @llvm.amdgcn.s.sendmsg(i32 34, i32 %m)
  ret void
}
