; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 %s -o -
; entry: @main
; input: exec=0x4 memory=0x0
;   %s0 = 0xcf1299c500000002
;   %v0 = 0x60000040

; The earlier add is that of a 64-bit product, and the overflow saturates.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_cs void @main(i64 inreg %s0, ptr addrspace(1) %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %mul = mul i64 -3525586486890070014, %s0
  %uadd.sat = call i64 @llvm.uadd.sat.i64(i64 %mul, i64 25)
  store i64 %uadd.sat, ptr addrspace(1) %v0, align 8
  ret void
}

declare i64 @llvm.uadd.sat.i64(i64, i64)
