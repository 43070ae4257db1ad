; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x40ed
;   %v0 = 0xb0fffffa00

; On gfx1250 a bf16 inline constant lies in the high half. v_pk_mul_bf16 reads 1.0 from the low half, which is 0.
; pass: amdgpu-isel
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(bfloat inreg %s0, ptr addrspace(1) %v0) {
entry:
  %canonicalize = call bfloat @llvm.canonicalize.bf16(bfloat %s0)
  store bfloat %canonicalize, ptr addrspace(1) %v0, align 2
  ret void
}

declare bfloat @llvm.canonicalize.bf16(bfloat)
