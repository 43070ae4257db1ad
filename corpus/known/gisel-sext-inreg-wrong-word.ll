; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x4000000 memory=0x0
;   %v0 = 0xffffffff
;   %v1 = 0x600000d0

; G_SEXT_INREG of an i64 from more than 32 bits makes the high word from the low word of its source: v_bfe_i32
; v1, v0, 0, 8 should read v1.
; pass: regbankselect
; releases: bad 13-22; good 23-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_hs void @main(i64 %v0, ptr addrspace(1) %v1) {
entry:
  %shl = shl i64 %v0, 24
  %ashr = ashr i64 %shl, 24
  store i64 %ashr, ptr addrspace(1) %v1, align 8
  ret void
}
