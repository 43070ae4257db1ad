; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1150 -mattr=+wavefrontsize64 -O1 -global-isel %s -o -

; The same copy, for a select of vectors.
; releases: bad 22; good 23-24
; shows: signal

define amdgpu_ps void @main(i32 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %s0, 0
  %select = select i1 %icmp, <3 x i16> zeroinitializer, <3 x i16> <i16 0, i16 0, i16 -2>
  store <3 x i16> %select, ptr addrspace(1) %v0, align 8
  ret void
}
