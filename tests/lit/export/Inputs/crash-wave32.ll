; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 < %s
define amdgpu_cs float @main(<16 x i32> %v, i32 inreg %i, i32 %a, i32 %b) {
  %e = extractelement <16 x i32> %v, i32 %i
  %r = shl i32 %e, 16
  %c = icmp ult i32 %a, %b
  %s = select i1 %c, i32 %r, i32 %a
  %f = bitcast i32 %s to float
  ret float %f
}
