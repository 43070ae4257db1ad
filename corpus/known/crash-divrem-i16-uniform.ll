; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O0 %s -o -

; A uniform i16 udiv and urem of the same operands become one udivrem node, which cannot be selected at -O0.
; pass: amdgpu-isel
; releases: bad 17-22; good 23-24
; found by: wavefuzz
; shows: fatal-error

define amdgpu_cs void @main(i32 inreg %s0, i16 inreg %s1, ptr addrspace(1) inreg %s2) {
entry:
  %urem = urem i16 1, %s1
  %udiv = udiv i16 1, %s1
  %zext = zext i16 %udiv to i32
  store i32 %zext, ptr addrspace(1) %s2, align 4
  store i16 %urem, ptr addrspace(1) %s2, align 2
  ret void
}
