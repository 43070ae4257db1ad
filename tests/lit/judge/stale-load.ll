; With no lane on, a scalar load must not take its address from a lane.
; REQUIRES: llvm-22
; RUN: llc-22 -mtriple=amdgcn-- -mcpu=gfx1030 %s -o %t.s
; RUN: wavefuzz check %s --asm %t.s -mcpu=gfx1030
; RUN: sed -E 's/^(\s*v_readfirstlane_b32.*)/s_mov_b32 s90, exec_lo\ns_mov_b32 exec_lo, 0\nv_readfirstlane_b32 s92, v9\ns_mov_b32 s93, 0\ns_load_dword s91, s[92:93], null\ns_mov_b32 exec_lo, s90\n\1/' %t.s > %t.bad.s
; RUN: %exits 1 wavefuzz check %s --asm %t.bad.s --no-known -mcpu=gfx1030 | FileCheck %s
; CHECK: miscompile [stale-load]

define amdgpu_ps float @main(ptr addrspace(4) inreg %table, i32 %k) {
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %k)
  %place = getelementptr float, ptr addrspace(4) %table, i32 %first
  %value = load float, ptr addrspace(4) %place
  ret float %value
}
