; A function that loses its cs.chain returns, and does not reach the `unreachable` behind it.
; REQUIRES: llvm-24
; RUN: wavefuzz reduce %s --backend llvm-24 -mcpu=gfx1030 -o %t.ll
; RUN: FileCheck %s --implicit-check-not=unreachable < %t.ll
; CHECK: ret void

define amdgpu_cs_chain void @main(ptr inreg %next, half %x, ptr addrspace(1) %out) {
  %negated = fsub half 0.0, %x
  %wide = fpext half %negated to float
  store float %wide, ptr addrspace(1) %out
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %next, i32 -1, i32 inreg 0, i32 0, i32 0)
  unreachable
}
