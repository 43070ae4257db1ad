; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -

; The second address is computed from the first load, though its offset is known to be constant. The
; vectorizer merges the two loads, and llc never ends: likely it keeps moving the operands of the new load,
; which include that load, ahead of it.
; pass: load-store-vectorizer
; releases: bad 17-24; good 14-16
; upstream: https://github.com/llvm/llvm-project/issues/37865
; found by: wavefuzz
; shows: does-not-finish

define amdgpu_cs void @main(ptr addrspace(4) inreg %table, ptr addrspace(1) %out) {
  %first = getelementptr i32, ptr addrspace(4) %table, i32 6
  %a = load i32, ptr addrspace(4) %first
  %bit = and i32 %a, 1
  %zero = ashr i32 %bit, 26
  %row = getelementptr i32, ptr addrspace(4) %table, i32 %zero
  %second = getelementptr i32, ptr addrspace(4) %row, i32 5
  %b = load i32, ptr addrspace(4) %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
