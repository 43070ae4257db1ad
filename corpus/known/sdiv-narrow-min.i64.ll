; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -
; entry: @main
; input: exec=0x80000000 memory=0x0
;   %v0 = 0xff018000ff0000ff
;   %v1 = 0x600001f0

; On i64.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs void @main(i64 %v0, ptr addrspace(1) %v1) {
entry:
  %ashr = ashr i64 %v0, 56
  %sdiv = sdiv i64 -128, %ashr
  store i64 %sdiv, ptr addrspace(1) %v1, align 8
  ret void
}
