; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %v0 = 0
;   %v1 = 0x60000000

; As a campaign reduces it.
; releases: bad 22; good 23-24
; shows: miscompile machine-verifier

define amdgpu_gs void @main(i32 inreg %s0, i32 inreg %s1, i32 %v0, ptr addrspace(1) %v1) {
entry:
  %zext = zext i32 %v0 to i128
  %shl = shl i128 %zext, 64
  %zext.1 = zext i32 %s1 to i128
  %add = add i128 %shl, %zext.1
  %add.1 = add i128 %add, 170141183460469231731687303715884105727
  store i128 %add.1, ptr addrspace(1) %v1, align 8
  ret void
}
