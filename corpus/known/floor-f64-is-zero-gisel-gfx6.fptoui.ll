; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x8 memory=0x0
;   %v0 = 0x60000060
;   %v1 = 0x4297d78a00000000

; In the expansion of fptoui to i64.
; releases: bad 22-24; good none
; shows: miscompile

define void @main(ptr addrspace(1) %v0, double %v1) {
entry:
  %fptoui = fptoui double %v1 to i64
  store i64 %fptoui, ptr addrspace(1) %v0, align 8
  ret void
}
