; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O2 %s -o -
define amdgpu_cs float @main(i32 %a, i32 %b) {
  %plain = add i32 %a, %b
  %result = bitcast i32 %plain to float
  ret float %result
}
