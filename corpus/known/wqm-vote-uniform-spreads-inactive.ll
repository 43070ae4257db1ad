; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O0 %s -o -
; entry: @main
; input: exec=0x4f memory=0x0
;   %s0 = 0
;   %s1 = 0.0
;   %v0 = 0x60000000+1*4, 0x60000003*2, 0x60000006

; The ballot is folded to the uniform compare, and s_xor_b32 with -1 sets its bits for inactive lanes. s_wqm_b32
; then makes a partly active quad true. The vote is taken for uniform, so lanes 0 to 3, which all voted false,
; get true as well.
; pass: amdgpu-isel
; releases: bad 23-24; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, float inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %fcmp = fcmp ole float %s1, 0.0
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 %fcmp)
  %icmp = icmp eq i32 %ballot, 0
  %wqm.vote = call i1 @llvm.amdgcn.wqm.vote(i1 %icmp)
  store i1 %wqm.vote, ptr addrspace(1) %v0, align 1
  ret void
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i1 @llvm.amdgcn.wqm.vote(i1)
