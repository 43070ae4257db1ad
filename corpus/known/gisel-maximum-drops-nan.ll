; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2000 memory=0x0
;   %v0 = 0x7c01
;   %v1 = 0x0
;   %v2 = 0x6000001a

; maximum is lowered to v_max_f16 alone, without the select that passes a NaN on. Likely that is left out when
; either operand is known not to be a NaN, where both must be.
; pass: legalizer
; releases: bad 22; good 24; unchecked 23
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(half %v0, half %v1, ptr addrspace(1) %v2) "InitialPSInputAddr"="65535" {
entry:
  %maxnum = call half @llvm.maxnum.f16(half %v1, half 0xH0000)
  %maximum = call half @llvm.maximum.f16(half %maxnum, half %v0)
  store half %maximum, ptr addrspace(1) %v2, align 2
  ret void
}

declare half @llvm.maxnum.f16(half, half)
declare half @llvm.maximum.f16(half, half)
