; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 %s -o -
; entry: @main
; input: exec=0x800 memory=0x0
;   %s0 = 0x101c3a78c0
;   %v0 = 0

; With a constant low half.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_vs void @main(ptr addrspace(1) inreg %s0, i32 %v0) {
entry:
  %zext = zext i32 %v0 to i128
  %shl = shl i128 %zext, 64
  %or = or i128 %shl, 1
  %sub = sub i128 0, %or
  store i128 %sub, ptr addrspace(1) %s0, align 16
  ret void
}
