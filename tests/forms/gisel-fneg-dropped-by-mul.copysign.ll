; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -mattr=+wavefrontsize64 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x4006a90e80
;   %v1 = 0x0

; Likely the same cause: with true16, the v_and_b16 of a copysign ignores the fneg of its operand.
; releases: bad 22; good 23-24
; shows: miscompile

define void @main(ptr addrspace(1) %v0, half %v1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %fneg = fneg half %v1
  %copysign = call half @llvm.copysign.f16(half %v1, half %fneg)
  store half %copysign, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.copysign.f16(half, half)
