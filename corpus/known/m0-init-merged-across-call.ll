; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 -O2 %s -o -

; The second s_mov_b32 m0, -1 is merged into the first across s_swappc_b64: hoistAndMergeSGPRInits looks for
; definitions of M0, and a call has only a register mask. The callee leaves M0 = 0, so on gfx6 to gfx8 the
; second ds_write_b32 is out of bounds and is dropped.
; pass: si-fix-sgpr-copies
; releases: bad 12-23; good 24
; found by: wavefuzz
; shows: miscompile m0-uninit

define internal void @send() noinline {
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)
  ret void
}

define amdgpu_kernel void @main(ptr addrspace(3) %p) {
  store volatile i32 1, ptr addrspace(3) %p
  call void @send()
  store volatile i32 2, ptr addrspace(3) %p
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)
