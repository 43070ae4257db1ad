; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O3 %s -o -

; A kill of a float compare is lowered to v_cmp into VCC and its uses. If VCC already has a live range, here
; from a carry, that is not extended to them. The code that comes out is right.
; pass: si-wqm
; releases: bad 13-23; good 10-12, 24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps void @main(float inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %fcmp = fcmp une float %s0, 0.0
  call void @llvm.amdgcn.kill(i1 %fcmp)
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 1024
  store <4 x i32> zeroinitializer, ptr addrspace(1) %address, align 16
  ret void
}

declare void @llvm.amdgcn.kill(i1)
