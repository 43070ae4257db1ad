; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O2 %s -o -

; s_sendmsg sendmsg(MSG_DEALLOC_VGPRS) directly follows global_store_b32. 17-19 put s_nop 0 before it, and
; 20-22 send no message for this shader.
; releases: bad 15-16; good 17-24
; shows: dealloc-vgprs-nop

define amdgpu_cs void @main(i32 addrspace(1)* %p, i32 %v) {
  store i32 %v, i32 addrspace(1)* %p
  ret void
}
