; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x100 memory=0x0
;   %v0 = 0x60000008
;   %v1 = 15

; An i4, for which instruction selection does the same.
; releases: bad 22; good 23-24
; shows: miscompile

define void @main(ptr addrspace(1) %v0, i32 %v1) {
entry:
  %trunc = trunc i32 %v1 to i4
  %ashr = ashr i4 %trunc, 1
  %sdiv = sdiv i4 -4, %ashr
  store i4 %sdiv, ptr addrspace(1) %v0, align 1
  ret void
}
