; A shader that only discards has one result: the lanes of its empty export. With none left, it must still export.
; REQUIRES: llvm-22
; RUN: llc-22 -mtriple=amdgcn-- -mcpu=gfx900 %s -o %t.s
; DEFINE: %{check} = wavefuzz check %s -mcpu=gfx900 --no-known --asm
; RUN: %{check} %t.s
; RUN: sed 's/s_andn2_b64 exec, exec, vcc/s_mov_b64 exec, 0/' %t.s > %t.wrong.s
; RUN: %exits 1 %{check} %t.wrong.s | FileCheck %s --check-prefix=SURVIVOR
; RUN: sed '1,/s_endpgm/s/ done//' %t.s > %t.wrong.s
; RUN: %exits 1 %{check} %t.wrong.s | FileCheck %s --check-prefix=SURVIVOR
; SURVIVOR: does not make the empty export to target 9
; RUN: sed '/s_mov_b64 exec, 0/{n;d}' %t.s > %t.wrong.s
; RUN: %exits 1 %{check} %t.wrong.s | FileCheck %s --check-prefix=EARLY
; RUN: sed '/s_mov_b64 exec, 0/{n;s/ vm//}' %t.s > %t.wrong.s
; RUN: %exits 1 %{check} %t.wrong.s | FileCheck %s --check-prefix=EARLY
; EARLY: with all its pixels killed, the wave ends without an export marked `done` and `vm`

; From gfx10 on the driver may expect no export, and then the early exit has none.
; RUN: sed 's/^define.*)/& "amdgpu-color-export"="0"/' %s > %t.ll
; RUN: wavefuzz check %t.ll --backend llvm-22 -mcpu=gfx1030

define amdgpu_ps void @main(float %alpha) {
  %keep = fcmp ogt float %alpha, 0.5
  call void @llvm.amdgcn.kill(i1 %keep)
  call void @llvm.amdgcn.exp.f32(i32 9, i32 0, float poison, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
