; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O3 -global-isel %s -o -

; The condition of an SI_IF is an S_AND_B64 of a mask with itself. The pass removes that and uses the mask, but
; does not extend its live range to the new use. The code that comes out is right.
; pass: si-lower-control-flow
; releases: bad 24; good 22-23
; says: No live segment at use [SI Lower control flow pseudo instructions]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(i32 inreg %s0, i32 inreg %s1, i32 %v0) {
entry:
  %alloca = alloca [1100 x i32], align 16, addrspace(5)
  %or = or i32 %s1, -8
  %icmp = icmp ne i32 %v0, 0
  %and = and i32 %or, 402653184
  %icmp.1 = icmp ne i32 %and, 402653184
  %select = select i1 %icmp, i1 %icmp, i1 %icmp.1
  br i1 %select, label %bb1, label %bb2

bb1:
  store i32 %or, ptr addrspace(5) %alloca, align 4
  br label %bb2

bb2:
  ret void
}
