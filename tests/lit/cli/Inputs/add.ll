; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
define amdgpu_cs float @main(i32 %a) {
  %sum = add i32 %a, 5
  %result = bitcast i32 %sum to float
  ret float %result
}
