; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x7cd8
;   %v0 = 0xa0fffffff0

; A bfloat is treated the same, though many finite ones need more than 32 bits.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_cs void @main(bfloat inreg %s0, ptr addrspace(1) %v0) {
entry:
  %fptosi.sat = call i64 @llvm.fptosi.sat.i64.bf16(bfloat %s0)
  store i64 %fptosi.sat, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.fptosi.sat.i64.bf16(bfloat)
