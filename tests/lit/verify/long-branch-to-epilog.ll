; REQUIRES: llvm-24
; A long branch may go to the end of a shader, where its epilog follows.
; RUN: llc-24 %s -mtriple=amdgpu12.50-- -amdgpu-s-branch-bits=4 -o - | FileCheck %s
; RUN: wavefuzz check %s -mcpu=gfx1250 --backend 'llvm-24 -amdgpu-s-branch-bits=4'
; CHECK: s_set_pc_i64

define amdgpu_cs float @main(i32 inreg %n, float %x, ptr addrspace(1) inreg %out) {
  %odd = trunc i32 %n to i1
  br i1 %odd, label %work, label %done
work:
  store volatile i32 1000, ptr addrspace(1) %out
  store volatile i32 2000, ptr addrspace(1) %out
  store volatile i32 3000, ptr addrspace(1) %out
  br label %done
done:
  ret float %x
}
