; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x500ce2af40
;   %v1 = 0xe32f80dbf39e9c6

; The masks are dropped because a 24-bit multiply implies them. The multiply and the add are then selected as
; v_mad_u64_u32, which reads all 32 bits of each factor.
; pass: amdgpu-isel
; releases: bad 20-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define void @main(ptr addrspace(1) %v0, i64 %v1) {
entry:
  %and = and i64 %v1, 16777215
  %mul = mul i64 %and, %and
  %add = add i64 %mul, %v1
  store i64 %add, ptr addrspace(1) %v0, align 8
  ret void
}
