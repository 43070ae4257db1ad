; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 -global-isel %s -o -

; v_fma_f16 takes its two negated operands the same way.
; releases: bad 22; good 24; unchecked 23
; shows: const-bus machine-verifier

define amdgpu_gs void @main(half inreg %s0, half inreg %s1, ptr addrspace(1) %v0) {
entry:
  %fneg = fneg half %s0
  %fneg.1 = fneg half %s1
  %fmuladd = call half @llvm.fmuladd.f16(half %fneg, half 0xH0000, half %fneg.1)
  store half %fmuladd, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.fmuladd.f16(half, half, half)
