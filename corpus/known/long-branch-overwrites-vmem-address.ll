; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.10-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -

; On gfx10.1, a long branch takes a dead pair of SGPRs for its address after hazards have been mended. s_getpc_b64
; s[0:1] overwrites the address of global_load_dword v0, v1, s[0:1], with no VALU or wait between them.
; pass: branch-relaxation
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: vmem-to-scalar-write

define amdgpu_vs float @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, i32 inreg %s2) {
entry:
  br label %bb1

bb1:
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  %icmp = icmp ne i32 %s1, 0
  br i1 %icmp, label %bb2, label %bb3

bb2:
  %load = load i32, ptr addrspace(1) %s0, align 8
  br label %bb3

bb3:
  %phi = phi i32 [ %load, %bb2 ], [ 0, %bb1 ]
  %icmp.1 = icmp ne i32 %s2, 0
  br i1 %icmp.1, label %bb1, label %bb4

bb4:
  %bitcast = bitcast i32 %phi to float
  ret float %bitcast
}
