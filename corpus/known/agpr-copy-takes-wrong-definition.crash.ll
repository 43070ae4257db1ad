; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.08-amd-amdpal -mcpu=gfx908 -O2 %s -o -

; The definition that is taken reads an undefined VGPR, and the allocator faults.
; pass: amdgpu-pre-ra-optimizations
; releases: bad 24; good 22-23
; says: fault [Greedy Register Allocator] | fault [Verify generated machine code]
; found by: wavefuzz
; shows: signal machine-verifier

define amdgpu_hs void @main(ptr addrspace(1) %v0) {
entry:
  %call = call amdgpu_gfx <4 x i32> @callee2(i32 0, ptr addrspace(1) %v0) convergent
  ret void
}

define internal amdgpu_gfx <4 x i32> @callee2(i32 %v0, ptr addrspace(1) %v1) {
entry:
  br label %bb2

bb1:
  %add = add i32 %phi.1, 1
  %asm = call i32 asm sideeffect "", "=a,0"(i32 0)
  br label %bb2

bb2:
  %phi = phi i32 [ 0, %entry ], [ %asm, %bb1 ]
  %phi.1 = phi i32 [ %v0, %entry ], [ %add, %bb1 ]
  %icmp = icmp eq i32 %phi.1, 0
  br i1 %icmp, label %bb1, label %bb3

bb3:
  store i32 %phi, ptr addrspace(1) %v1, align 4
  ret <4 x i32> zeroinitializer
}
