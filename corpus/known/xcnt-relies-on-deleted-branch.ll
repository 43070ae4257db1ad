; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1250 -O0 %s -o -

; A branch waits for xcnt by itself, so no s_wait_xcnt is put after one. At -O0 a branch to the next block is
; deleted after the waits are inserted, and EXEC is then written while the store may still be replayed.
; pass: si-late-branch-lowering
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: wait-xcnt

define amdgpu_cs void @main(ptr addrspace(1) %v0, i32 inreg %s0, i32 %v1) {
entry:
  store i32 %v1, ptr addrspace(1) %v0, align 4
  br label %bb1

bb1:
  %icmp = icmp eq i32 %s0, 0
  br i1 %icmp, label %bb2, label %bb3

bb2:
  store i32 %s0, ptr addrspace(1) %v0, align 4
  br label %bb3

bb3:
  ret void
}
