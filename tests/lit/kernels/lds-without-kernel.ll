; LLVM turns this use of LDS into a trap, on purpose, so there is nothing to compare.
; REQUIRES: llvm-22
; RUN: %exits 3 wavefuzz check %s --backend llvm-22 -mtriple=amdgcn-amd-amdhsa | FileCheck %s
; CHECK: no kernel to own it

@tile = internal addrspace(3) global i32 undef

define i32 @main(i32 %x) {
  store volatile i32 %x, ptr addrspace(3) @tile
  ret i32 %x
}
