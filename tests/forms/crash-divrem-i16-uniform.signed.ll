; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx942 -O0 %s -o -

; With sdiv and srem.
; releases: bad 22; good 23-24
; shows: fatal-error

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %trunc = trunc i32 %s0 to i8
  %srem = srem i8 1, %trunc
  %sdiv = sdiv i8 1, %trunc
  %add = add i8 %srem, %sdiv
  store i8 %add, ptr addrspace(1) %v0, align 1
  ret void
}
