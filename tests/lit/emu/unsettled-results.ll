; LLVM 9 returns a pair of i16 in a place of its own, which must not pass for a miscompile.
; REQUIRES: llvm-9
; RUN: %exits 3 wavefuzz check %s --backend llvm-9 -mcpu=gfx900 -O2 | FileCheck %s
; CHECK: the compiler's way of returning a vector of i16 is not known

define amdgpu_vs { <2 x i16>, float } @main(<2 x i16> inreg %a) {
  %result = insertvalue { <2 x i16>, float } { <2 x i16> undef, float 4.0 }, <2 x i16> %a, 0
  ret { <2 x i16>, float } %result
}
