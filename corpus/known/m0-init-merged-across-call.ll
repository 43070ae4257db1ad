; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 %s -o -

; LLVM 22 (gfx6-8, not -O0): the second `s_mov_b32 m0, -1` is merged into the first across s_swappc_b64
; (SIFixSGPRCopies hoistAndMergeSGPRInits looks for defs of M0, and a call only has a register mask). The
; callee leaves M0 = 0, so the second ds_write_b32 is out of bounds and is dropped. Rule m0-uninit.
; shows: miscompile m0-uninit

define internal void @set(ptr addrspace(3) %p) noinline { call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
 ret void }
define amdgpu_kernel void @main(ptr addrspace(3) %p) { store volatile i32 1, ptr addrspace(3) %p
 call void @set(ptr addrspace(3) %p)
 store volatile i32 2, ptr addrspace(3) %p
 ret void }
