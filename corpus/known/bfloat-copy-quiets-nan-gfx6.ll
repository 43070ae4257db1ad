; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x800000 memory=0x0
;   %v0 = 0xff81
;   %v1 = 0x503162da60

; On gfx6 and gfx7 a bfloat that lives across blocks is kept as a float. Narrowing it again multiplies by 1, which
; quiets a signalling NaN.
; pass: amdgpu-isel
; releases: bad 23-24; good none; unchecked 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_vs void @main(bfloat %v0, ptr addrspace(1) %v1) denormal_fpenv(float: preservesign) {
entry:
  br label %bb1

bb1:
  store bfloat %v0, ptr addrspace(1) %v1, align 8
  ret void
}
