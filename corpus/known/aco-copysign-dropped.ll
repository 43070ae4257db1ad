; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0xffffffff memory=0x0
;   %s0 = 0xc3c192de
;   %v0 = 0x602b45eec0

; NIR drops the copysign of a product with infinity, and the sum after it. A negative factor then gives -inf.
; pass: NIR
; releases: Mesa bad 26
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs void @main(float inreg %s0, ptr addrspace(1) %v0) {
entry:
  %fmul = fmul float %s0, 0x7FF0000000000000
  %fptrunc = fptrunc float %fmul to half
  %copysign = call half @llvm.copysign.f16(half %fptrunc, half 0xH0000)
  %fadd = fadd half %copysign, 0xH0000
  store half %fadd, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.copysign.f16(half, half)
