; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdhsa -mcpu=gfx1250 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0
;   %s2 = 0x9000384740

; On gfx1250, the xor of a uniform i64 select with the sign bit becomes undefined, and its store is deleted.
; Likely the combine that moves the xor into the arms makes a vselect of scalars, which is then folded away:
; with -combiner-disabled, llc cannot select an `i64 = vselect`.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(i32 %s0, i64 %s1, ptr addrspace(1) %s2) {
entry:
  %icmp = icmp eq i32 %s0, 1
  %select = select i1 %icmp, i64 %s1, i64 0
  %xor = xor i64 %select, -9223372036854775808
  store i64 %xor, ptr addrspace(1) %s2, align 8
  ret void
}
