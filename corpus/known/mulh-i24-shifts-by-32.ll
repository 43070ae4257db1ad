; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx908 %s | llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x800000
;   %v1 = 0xab02
;   %v2 = 0x60000000

; opt turns the high half of a product of i24 values into llvm.smulh.i24, and llc selects v_mul_hi_i32_i24 for
; it. That gives the product from bit 32 on, not from bit 24.
; pass: amdgpu-isel
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 %v0, i32 %v1, ptr addrspace(1) %v2) {
entry:
  %trunc = trunc i32 %v1 to i24
  %trunc.1 = trunc i32 %v0 to i24
  %sext = sext i24 %trunc to i48
  %sext.1 = sext i24 %trunc.1 to i48
  %mul = mul i48 %sext, %sext.1
  %lshr = lshr i48 %mul, 24
  store i48 %lshr, ptr addrspace(1) %v2, align 8
  ret void
}
