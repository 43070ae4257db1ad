; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x10000000000 memory=0x0
;   %v0 = 0xcaff
;   %v1 = 0x60000050

; On gfx6 and gfx7 a float becomes a bfloat by a shift, so arithmetic and conversions round toward zero.
; pass: amdgpu-isel
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(bfloat %v0, ptr addrspace(1) %v1) {
entry:
  %fadd = fadd bfloat %v0, 0xR3F80
  store bfloat %fadd, ptr addrspace(1) %v1, align 2
  ret void
}
