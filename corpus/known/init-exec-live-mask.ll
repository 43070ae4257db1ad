; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; s_mov_b64 s[0:1], exec saves the live mask for kill before s_mov_b64 exec, -1. The kill then ANDs EXEC with
; that stale mask and switches off every lane that init.exec had enabled.
; releases: bad 13-18; good 6-12, 19-24
; upstream: https://github.com/llvm/llvm-project/pull/93680
; shows: miscompile

declare void @llvm.amdgcn.init.exec(i64)
declare void @llvm.amdgcn.kill(i1)

define amdgpu_ps float @main(i32 %a, float %x) {
  call void @llvm.amdgcn.init.exec(i64 -1)
  %c = icmp ne i32 %a, 0
  call void @llvm.amdgcn.kill(i1 %c)
  ret float %x
}
