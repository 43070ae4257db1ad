; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -

; G_MUL of a G_FNEG is selected as v_mul_lo_u32 of the value before the negation. Likely its pattern matches
; source modifiers, which the instruction lacks; only GlobalISel can match them, as it has no bitcast between
; float and integer.
; pass: instruction-select
; releases: bad 15-22; good 10-14, 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(float %x, i32 %y, ptr addrspace(1) %out) {
  %negated = fneg float %x
  %bits = bitcast float %negated to i32
  %product = mul i32 %bits, %y
  store i32 %product, ptr addrspace(1) %out
  ret void
}
