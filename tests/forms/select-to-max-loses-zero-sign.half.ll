; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O1 %s -o -
; entry: @main
; input: exec=0x1000 memory=0x0
;   %v0 = 0x701f19c600

; Both operands are half constants, and the maximum is folded.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0) {
entry:
  %fcmp = fcmp ult half 0xH8000, 0xH0000
  %select = select i1 %fcmp, half 0xH0000, half 0xH8000
  store half %select, ptr addrspace(1) %v0, align 16
  ret void
}
