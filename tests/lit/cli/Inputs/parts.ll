; RUN: split-file %s %t
; RUN: llc -mtriple=amdgpu9.00 < %t/sum.ll | FileCheck %s
; RUN: sed 's/OPERATION/xor/g' %t/any.ll | llc -mtriple=amdgpu10.30 | FileCheck %s
; RUN: sed -e s/OPERATION/or/ < %t/any.ll | llc -mtriple=amdgpu10.30 | FileCheck %s

;--- sum.ll
define i32 @f(i32 %a, i32 %b) {
  %r = add i32 %a, %b
  ret i32 %r
}

;--- any.ll
define i32 @f(i32 %a, i32 %b) {
  %r = OPERATION i32 %a, %b
  ret i32 %r
}
