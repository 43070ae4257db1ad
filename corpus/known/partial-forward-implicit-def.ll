; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 %s | llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O3 -o -

; v_add_co_u32 reads v2 and v4, which were written on either side of a change of EXEC with two VALUs between.
; Both moves of the 64-bit constant have an implicit definition of v[4:5], so likely the later one is taken
; for the write of v4, and the distance comes out as three.
; pass: post-RA-hazard-rec
; releases: bad 21-22; good 17-20, 23-24
; found by: wavefuzz
; shows: partial-forward

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i32 inreg %s1, float %v0, i32 %v1) "InitialPSInputAddr"="65535" {
entry:
  %address = getelementptr i32, ptr addrspace(1) %s0, i32 %v1
  %fcmp = fcmp olt float %v0, 0.0
  br i1 %fcmp, label %bb1, label %bb2

bb1:
  store i32 0, ptr addrspace(1) %address, align 4
  %address.1 = getelementptr i32, ptr addrspace(1) %address, i32 2
  store i32 %v1, ptr addrspace(1) %address.1, align 4
  br label %bb3

bb2:
  %add = add i32 %s1, 1
  %address.2 = getelementptr i32, ptr addrspace(1) %address, i32 1
  store i32 %add, ptr addrspace(1) %address.2, align 4
  br label %bb3

bb3:
  ret void
}
