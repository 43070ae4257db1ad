; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -

; v_cmp writes VCC before s_swappc_b64 and the kill reads it after, though a call may change VCC. Likely the
; split of the block at the demote leaves the allocator with a stale list of calls.
; pass: si-wqm
; releases: bad 13-23; good 24
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps void @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.wqm.demote(i1 false)
  %icmp = icmp ne i32 %v0, 0
  %call = call amdgpu_gfx <2 x i32> @callee1() convergent
  call void @llvm.amdgcn.kill(i1 %icmp)
  ret void
}

declare amdgpu_gfx <2 x i32> @callee1()

declare void @llvm.amdgcn.wqm.demote(i1)
declare void @llvm.amdgcn.kill(i1)
