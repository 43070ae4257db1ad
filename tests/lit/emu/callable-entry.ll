; An ordinary function as the entry. Old releases keep the offsets of its stack in other registers.
; REQUIRES: llvm-7, llvm-9, llvm-22
; RUN: wavefuzz check %s --backend llvm-7 -mcpu=gfx803 -O2
; RUN: wavefuzz check %s --backend llvm-9 -mcpu=gfx900 -O0
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx900 -O0
; RUN: wavefuzz check %s --backend llvm-22 -mcpu=gfx1100 -O2

define { i16, i64 } @main(i16 %a, <2 x i32> %b) {
  %local = alloca <2 x i32>, addrspace(5)
  store volatile <2 x i32> %b, ptr addrspace(5) %local
  %wide = load volatile i64, ptr addrspace(5) %local
  %square = mul i16 %a, %a
  %r0 = insertvalue { i16, i64 } undef, i16 %square, 0
  %r1 = insertvalue { i16, i64 } %r0, i64 %wide, 1
  ret { i16, i64 } %r1
}
