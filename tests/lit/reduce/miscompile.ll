; RUN: rm -rf %t && mkdir %t && cp %s %t/case.ll
; RUN: wavefuzz reduce %t/case.ll --backend 'native -fault=ashr-logical' | FileCheck --check-prefix=SUMMARY %s
; RUN: FileCheck %s < %t/case.reduced.ll
; RUN: %exits 1 wavefuzz check %t/case.reduced.ll --backend 'native -fault=ashr-logical'
; RUN: wavefuzz check %t/case.reduced.ll --backend native

; Neither the input nor an earlier result is overwritten.
; RUN: wavefuzz reduce %t/case.ll --backend 'native -fault=ashr-logical' --json | FileCheck --check-prefix=JSON %s
; RUN: %exits 2 wavefuzz reduce %t/case.ll -o %t/./case.ll --backend 'native -fault=ashr-logical' 2>&1 | FileCheck --check-prefix=INPUT %s
; RUN: cmp %s %t/case.ll
; RUN: %exits 2 wavefuzz reduce %t/case.ll --backend native 2>&1 | FileCheck --check-prefix=GOOD %s

; SUMMARY: case.reduced.ll: 3 instructions, from 11
; JSON: case.reduced.2.ll
; JSON: "instructions_after": 3
; INPUT: would overwrite the input
; GOOD: does not fail on native

; CHECK:      ; input: exec=0x{{[1248]0*}} memory=0x0
; CHECK:      entry:
; CHECK-NEXT:   %ashr = ashr i32 %v0,
; CHECK-NEXT:   %bitcast = bitcast i32 %ashr to float
; CHECK-NEXT:   ret float %bitcast

define amdgpu_cs float @main(i32 %a, i32 %b, i32 inreg %c) {
entry:
  %sum = add i32 %a, %c
  %small = icmp ult i32 %b, 100
  br i1 %small, label %then, label %join
then:
  %mixed = xor i32 %sum, %b
  %shifted = ashr i32 %mixed, 3
  %tripled = mul i32 %shifted, 3
  br label %join
join:
  %merged = phi i32 [ %tripled, %then ], [ %sum, %entry ]
  %total = sub i32 %merged, %b
  %result = bitcast i32 %total to float
  ret float %result
}
