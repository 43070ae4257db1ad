; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %v0 = 0x0
;   %v1 = 0x60000002

; With two reciprocals of halves.
; releases: bad 24; good 22; unchecked 23
; shows: miscompile

define void @main(half %v0, ptr addrspace(1) %v1) {
entry:
  %fdiv = fdiv contract half 0xHBC00, %v0
  %fdiv.1 = fdiv contract half 0xHBC00, %fdiv
  store half %fdiv.1, ptr addrspace(1) %v1, align 2
  ret void
}
