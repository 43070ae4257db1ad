; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1030 -O2 %s -o -

; A kill on a float compare with an SGPR operand, in wave32, produces a compare with a wrong register class.
; llc exits 1 with an illegal-instruction error.
; releases: bad 13; good 12, 14-24
; shows: machine-verifier compiler-error

declare void @llvm.amdgcn.kill(i1)

define amdgpu_ps float @main(float inreg %a, float %r) {
  %k = fcmp olt float %a, 4.0
  call void @llvm.amdgcn.kill(i1 %k)
  ret float %r
}
