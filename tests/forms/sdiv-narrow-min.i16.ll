; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: exec=0x80 memory=0x0
;   %v0 = 255
;   %v1 = 0x6000000e

; On i16.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(i32 %v0, ptr addrspace(1) %v1) {
entry:
  %trunc = trunc i32 %v0 to i8
  %sext = sext i8 %trunc to i16
  %sdiv = sdiv i16 -128, %sext
  store i16 %sdiv, ptr addrspace(1) %v1, align 2
  ret void
}
