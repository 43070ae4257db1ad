; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 -global-isel %s -o -

; The low words of the xor are equal, so the combiner replaces it with a G_CONSTANT 0, and gives that no
; register bank.
; pass: amdgpu-regbank-combiner
; releases: bad 23-24; good 22
; says: Generic virtual register must have a bank in a RegBankSelected function: G_CONSTANT [AMDGPURegBankCombiner]
; upstream: https://github.com/llvm/llvm-project/pull/216270
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps void @main(ptr addrspace(1) inreg %s0, i64 inreg %s1, i64 %v0) "InitialPSInputAddr"="65535" {
entry:
  %shl = shl i64 %v0, 32
  %add = add i64 %shl, %s1
  %xor = xor i64 %s1, %add
  store i64 %xor, ptr addrspace(1) %s0, align 8
  ret void
}
