; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -O2 -global-isel %s -o -

; The elements of a uniform <7 x i16> are stored one by one, and the copy of a high half faults.
; releases: bad 22; good 23-24
; shows: signal

define amdgpu_vs void @main(i32 inreg %s0, i16 inreg %s1, ptr addrspace(1) %v0) {
entry:
  %insertelement = insertelement <7 x i16> zeroinitializer, i16 %s1, i32 0
  %or = or <7 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, %insertelement
  store <7 x i16> %or, ptr addrspace(1) %v0, align 16
  ret void
}
