; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 -global-isel %s -o -

; GlobalISel folds two negated, extended half values held in SGPRs into v_mad_mix_f32 v0, -s0, -s1, v0, which
; reads two different SGPRs. llc prints an illegal-instruction error and exits 1, but still writes the
; assembly.
; releases: bad 17-22; good 14-15, 24; unchecked 23
; upstream: https://github.com/llvm/llvm-project/pull/110168
; shows: const-bus machine-verifier compiler-error

define amdgpu_cs float @main(half inreg %a, half inreg %b, float inreg %c) #0 {
  %n = fneg half %a
  %x = fpext half %n to float
  %m = fneg half %b
  %y = fpext half %m to float
  %r = call float @llvm.fmuladd.f32(float %x, float %y, float %c)
  ret float %r
}
declare float @llvm.fmuladd.f32(float, float, float)
attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
