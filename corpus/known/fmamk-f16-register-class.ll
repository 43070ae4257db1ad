; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O2 %s -o -

; A constant is folded into a half fma, which becomes V_FMAMK_F16_t16. That can name only the first 128 VGPRs,
; but its operands, which are halves of 32-bit registers, are not constrained to them. The code that comes out
; is right.
; pass: peephole-opt
; releases: bad 23-24; good none; other 22
; says: Illegal virtual register for instruction: V_FMAMK_F16_t16 [Peephole Optimizations]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_vs void @main(half inreg %s0, ptr addrspace(1) inreg %s1) {
entry:
  %readfirstlane = call half @llvm.amdgcn.readfirstlane.f16(half 0xH5510)
  %maxnum = call half @llvm.maxnum.f16(half 0xH3C00, half %s0)
  %maxnum.1 = call half @llvm.maxnum.f16(half 0xH0000, half %maxnum)
  %fma = call half @llvm.fma.f16(half %maxnum.1, half %readfirstlane, half 0xH0000)
  store half %fma, ptr addrspace(1) %s1, align 2
  ret void
}

declare half @llvm.amdgcn.readfirstlane.f16(half)
declare half @llvm.maxnum.f16(half, half)
declare half @llvm.fma.f16(half, half, half)
