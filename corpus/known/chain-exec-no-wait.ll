; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O2 %s -o -

; The mask for the next function comes from a scalar load, and `s_mov_b32 exec_lo` reads it with no wait. That
; instruction is made from the call only after the waits are in place, and the call likely counts as needing none.
; pass: si-insert-waitcnts
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: wait-smem-raw

define amdgpu_cs_chain void @main(ptr inreg %next, ptr addrspace(4) inreg %masks) {
  %mask = load i32, ptr addrspace(4) %masks
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 %mask, i32 inreg 0, i32 0, i32 0)
  unreachable
}
