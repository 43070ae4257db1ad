; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx942 -O2 %s -o -

; The constant is folded into V_FMAC_F64_e64, though VOP3 takes no literal on gfx9. The instruction is later
; shrunk to its short form, so the code is right here.
; pass: peephole-opt
; releases: bad 21-24; good 17-20
; says: VOP3 instruction uses literal: V_FMAC_F64 [Peephole Optimizations]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_cs void @main(ptr addrspace(1) %v0, double %v1) {
entry:
  %fma = call double @llvm.fma.f64(double %v1, double -14.75, double 2.5)
  store double %fma, ptr addrspace(1) %v0, align 8
  ret void
}

declare double @llvm.fma.f64(double, double, double)
