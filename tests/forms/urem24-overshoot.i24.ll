; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x4000000000000 memory=0x0
;   %v0 = 3
;   %v1 = 0x600000c8

; On i24.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs void @main(i32 %v0, ptr addrspace(1) %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %trunc = trunc i32 %v0 to i24
  %urem = urem i24 -71, %trunc
  store i24 %urem, ptr addrspace(1) %v1, align 4
  ret void
}
