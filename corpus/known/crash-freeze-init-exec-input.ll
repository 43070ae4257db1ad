; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx600 %s | llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 -o -

; InstCombine moves the freeze up to the argument, and gives the frozen value to all its users. The input of
; init.exec.from.input must be the argument itself, so the IR verifier fails.
; pass: instcombine
; releases: bad 21-24; good 10-20
; says: Broken module found, compilation aborted! [verify]
; found by: wavefuzz
; shows: fatal-error

define amdgpu_gs float @main(i32 inreg %s0) {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %s0, i32 16)
  %sitofp = sitofp i32 %s0 to float
  %freeze = freeze float %sitofp
  ret float %freeze
}

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
