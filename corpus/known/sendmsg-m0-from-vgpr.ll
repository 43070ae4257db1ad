; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The message operand is uniform but comes from float arithmetic, so it lives in a VGPR. llc exits 1 with an
; incorrect-register-class error on the move into m0; later releases insert v_readfirstlane_b32.
; releases: bad 5-6; good 7-24
; shows: illegal-operand machine-verifier compiler-error

declare void @llvm.amdgcn.s.sendmsg(i32, i32)

define amdgpu_gs void @main(float inreg %a) {
  %b = fadd float %a, 1.0
  %m = fptoui float %b to i32
  call void @llvm.amdgcn.s.sendmsg(i32 3, i32 %m)
  ret void
}
