; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x10000000 memory=0x0
;   %v0 = 0x900bbc9c40
;   %v1 = 0x0

; The other element is inserted.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_hs void @main(ptr addrspace(1) %v0, half %v1) {
entry:
  %insertelement = insertelement <4 x half> <half 0xH8000, half 0xH4000, half 0xH5461, half 0xH8000>, half %v1, i32 2
  store <4 x half> %insertelement, ptr addrspace(1) %v0, align 8
  ret void
}
