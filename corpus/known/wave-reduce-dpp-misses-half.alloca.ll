; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1150 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1000 memory=0x0
;   %v0 = 13

; The size of a counted alloca is reduced over the wave in the same way.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_cs float @main(i32 %v0) {
entry:
  %alloca = alloca i32, i32 %v0, align 64, addrspace(5)
  store <4 x i32> zeroinitializer, ptr addrspace(5) %alloca, align 16
  ret float 0.0
}
