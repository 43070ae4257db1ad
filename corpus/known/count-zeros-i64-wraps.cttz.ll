; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx803 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x90347dd3c0

; The same for cttz.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_cs void @main(i64 inreg %s0, ptr addrspace(1) inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %mul = mul i64 %s0, 72340174968684288
  %cttz = call i64 @llvm.cttz.i64(i64 %mul, i1 false)
  store i64 %cttz, ptr addrspace(1) %s1, align 8
  ret void
}

declare i64 @llvm.cttz.i64(i64, i1)
