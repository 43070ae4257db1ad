; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1100 -O3 -global-isel %s -o -

; The same copy, for the extension of a uniform vector.
; releases: bad 22; good 23-24
; shows: signal

define amdgpu_hs void @main(ptr addrspace(1) inreg %s0, <4 x i16> inreg %s1) {
entry:
  %and = and <4 x i16> %s1, <i16 1, i16 1, i16 1, i16 1>
  %zext = zext <4 x i16> %and to <4 x i32>
  store <4 x i32> %zext, ptr addrspace(1) %s0, align 16
  ret void
}
