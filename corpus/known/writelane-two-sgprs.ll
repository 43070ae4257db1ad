; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The value and the lane number both arrive in SGPRs and llc emits v_writelane_b32 v0, s0, s1, which needs two
; scalar reads. From 10 on the lane number is copied to m0 first.
; releases: bad 7-9; good 10-24
; upstream: https://reviews.llvm.org/D51932
; shows: const-bus-writelane does-not-assemble

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)
define amdgpu_ps float @main(i32 inreg %val, i32 inreg %lane, i32 %old) {
  %r = call i32 @llvm.amdgcn.writelane(i32 %val, i32 %lane, i32 %old)
  %f = bitcast i32 %r to float
  ret float %f
}
