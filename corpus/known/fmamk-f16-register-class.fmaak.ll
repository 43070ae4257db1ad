; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O1 %s -o -
; V_FMAAK_F16_t16 gets a copy of its SGPR in a register of the wider class.
; releases: bad 23-24; good 22
; says: Illegal virtual register for instruction: V_FMAAK_F16_t16 [Peephole Optimizations]
; shows: machine-verifier

define amdgpu_cs void @main(half inreg %s0, half inreg %s1, ptr addrspace(1) %v0) denormal_fpenv(float: preservesign) {
entry:
  %fmuladd = call half @llvm.fmuladd.f16(half %s0, half %s1, half 0xH49C0)
  store half %fmuladd, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.fmuladd.f16(half, half, half)
