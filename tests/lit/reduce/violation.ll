; REQUIRES: llvm-9
; RUN: wavefuzz reduce %s --backend llvm-9 -o %t.ll | FileCheck --check-prefix=SUMMARY %s
; RUN: FileCheck %s < %t.ll

; SUMMARY: 3 instructions, from 7
; SUMMARY: const-bus-writelane
; SUMMARY: llc-9 -mtriple=amdgcn-- -mcpu=gfx900 -O2

; CHECK-NOT: other
; CHECK: call i32 @llvm.amdgcn.writelane(i32 %s0, i32 %s1,
; CHECK-NOT: other

define amdgpu_ps float @main(i32 inreg %value, i32 inreg %lane, i32 %old) {
  %more = add i32 %value, 5
  %written = call i32 @llvm.amdgcn.writelane(i32 %more, i32 %lane, i32 %old)
  %squared = mul i32 %written, %written
  %result = bitcast i32 %squared to float
  ret float %result
}

define amdgpu_kernel void @other(i32 addrspace(1)* %out) {
  store i32 1, i32 addrspace(1)* %out
  ret void
}

declare i32 @llvm.amdgcn.writelane(i32, i32, i32)
