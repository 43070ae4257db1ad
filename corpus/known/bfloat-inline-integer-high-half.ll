; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O2 %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0x4b81
;   %s1 = 0x8032f95040

; A bf16 denormal that is an inline integer gets the op_sel of an inline float on gfx1250, and so reads the integer's
; high half, which is 0.
; pass: si-fold-operands
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(bfloat inreg %s0, ptr addrspace(1) inreg %s1) {
entry:
  %minnum = call bfloat @llvm.minnum.bf16(bfloat %s0, bfloat 0xR0004)
  store bfloat %minnum, ptr addrspace(1) %s1, align 2
  ret void
}

declare bfloat @llvm.minnum.bf16(bfloat, bfloat)
