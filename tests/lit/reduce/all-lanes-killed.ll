; wavefuzz case 1
; The IR kills every lane and so produces nothing. The code lets them live, and that is reduced like any other bug.
; RUN: wavefuzz reduce %s --backend 'native -fault=ashr-logical' -o %t.ll 2>&1 | FileCheck --implicit-check-not=llvm-reduce %s
; CHECK: instructions, from 7
; input: exec=0x1
;   %a = -8
;   %b = 3

define amdgpu_ps float @main(i32 %a, i32 %b) "InitialPSInputAddr"="65535" {
  %product = mul i32 %b, %b
  %sum = add i32 %product, %a
  %half = ashr i32 %a, 1
  %lives = icmp sge i32 %half, 0
  call void @llvm.amdgcn.kill(i1 %lives)
  %result = bitcast i32 %sum to float
  ret float %result
}

declare void @llvm.amdgcn.kill(i1)
