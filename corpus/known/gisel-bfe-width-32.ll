; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -

; A 64-bit G_UBFX of width 32 is split into a shift and v_bfe_u32 v0, v0, 0, 32. The instruction takes 5 bits
; of its width, so the result is 0.
; pass: regbankselect
; releases: bad 13-23; good 10-12, 24
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(i64 %x, ptr addrspace(1) %out) {
  %shifted = lshr i64 %x, 18
  %field = and i64 %shifted, 4294967295
  store i64 %field, ptr addrspace(1) %out
  ret void
}
