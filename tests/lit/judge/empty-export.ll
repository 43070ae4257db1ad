; The lanes that make the compiler's last, empty export are the pixels that survive.
; REQUIRES: llvm-22
; RUN: llc-22 -mtriple=amdgcn-- -mcpu=gfx900 %s -o %t.s
; RUN: wavefuzz check %s -mcpu=gfx900 --no-known --asm %t.s
; RUN: sed 's/s_mov_b64 exec, 0/s_mov_b64 exec, 4/' %t.s > %t.wrong.s
; RUN: %exits 1 wavefuzz check %s -mcpu=gfx900 --no-known --asm %t.wrong.s | FileCheck %s
; CHECK: miscompile [exports]: lane 2 was killed, but makes the final export

define amdgpu_ps void @main(ptr addrspace(1) %p, i32 %v) "InitialPSInputAddr"="65535" {
  %keep = icmp sgt i32 %v, 0
  call void @llvm.amdgcn.kill(i1 %keep)
  store i32 %v, ptr addrspace(1) %p
  ret void
}
