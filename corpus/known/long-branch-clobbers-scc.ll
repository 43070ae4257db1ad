; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu6.00-- -mcpu=gfx600 %s | llc -mtriple=amdgpu6.00-- -mcpu=gfx600 -O2 -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0xcb800001
;   %s1 = 0
;   %s2 = 0
;   %v0 = 0x60000000

; The address of a long branch is computed with s_add_u32, between a compare and the select in the block that it leads
; to.
; pass: branch-relaxation
; releases: bad 24; good none; unchecked 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(float inreg %s0, i32 inreg %s1, i32 inreg %s2, ptr addrspace(1) %v0) {
entry:
  %fcmp = fcmp oge float %s0, 0.0
  br i1 %fcmp, label %bb1, label %bb2

bb1:
  call void asm sideeffect ".if 0\0A.space 140000\0A.endif", ""()
  %icmp = icmp ne i32 %s2, 0
  br label %bb3

bb2:
  %icmp.1 = icmp ne i32 %s1, 1
  br label %bb3

bb3:
  %phi = phi i1 [ %icmp, %bb1 ], [ %icmp.1, %bb2 ]
  store i1 %phi, ptr addrspace(1) %v0, align 1
  ret void
}
