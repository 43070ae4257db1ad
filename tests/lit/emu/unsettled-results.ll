; LLVM 9 returns an i8 in a place of its own, which must not pass for a miscompile.
; REQUIRES: llvm-9
; RUN: %exits 3 wavefuzz check %s --backend llvm-9 -mcpu=gfx900 -O2 | FileCheck %s
; CHECK: the emulator lacks this release's way of passing narrow values

define amdgpu_vs i8 @main(i8 inreg %a) {
  ret i8 %a
}
